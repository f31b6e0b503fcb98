#include "io/bake/auditor.hpp"

#include <fmt/format.h>

#include <utility>

namespace upwell::io {
namespace {

std::string snapshot_name(int number) { return fmt::format("solves/{:04}.solve", number); }

}  // namespace

std::vector<std::string> Auditor::planned_files() {
  std::vector<std::string> names{table_name};
  for (int i = 0; i < most_snapshots; ++i) names.push_back(snapshot_name(i));
  return names;
}

void Auditor::take(const SolveSnapshot& solve) {
  const SolveAudit found = audit(solve);
  ++solves_;
  const bool sound = found.failures.empty();
  if (!sound && failures_++ == 0) {
    warnings_.push_back(fmt::format("the solve at {:g} s fails its audit: {}; audit.csv lists any more", solve.time,
                                    fmt::join(found.failures, "; ")));
  }
  std::string name;
  if (!solve.converged || !sound) {
    if (snapshots_ < most_snapshots) unsaved_.emplace_back(name = snapshot_name(snapshots_), solve);
    if (snapshots_++ == most_snapshots) {
      warnings_.push_back(
          fmt::format("only the first {} capped or faulty solves are saved in solves/", most_snapshots));
    }
  }
  rows_ += fmt::format("{},{},{:d},{:d},{},{},{},{},{},{},{},{},{},{}\n", solve.time, solve.iterations, solve.converged,
                       sound, found.coefficient_error, found.symmetry_error, found.factor_error, found.residual,
                       found.divergence, found.rate_error, found.limit_error, found.transfer_error, found.update_error,
                       name);
}

std::vector<std::string> Auditor::flush(BakeFolder& folder) {
  if (!std::exchange(started_, true)) {
    write_file(folder.claim(table_name),
               "time,iterations,converged,sound,coefficient_error,symmetry_error,factor_error,residual,divergence,"
               "rate_error,limit_error,transfer_error,update_error,snapshot\n");
  }
  for (const auto& [name, solve] : std::exchange(unsaved_, {})) save_solve(folder.claim(name), solve);
  folder.append(table_name, std::exchange(rows_, {}));
  return std::exchange(warnings_, {});
}

void Auditor::archive(Archive& state) {
  state("solves", solves_);
  state("failures", failures_);
  state("snapshots", snapshots_);
  state("started", started_);
}

}  // namespace upwell::io
