/// Saved solves, and their matrices in Matrix Market form. docs/audit.md describes both.
#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "upwell/io.hpp"

namespace upwell {
namespace {

using json = nlohmann::ordered_json;

constexpr int solve_version = 1;
constexpr const char* format_name = "upwell solve";
/// The first entry of the map, where "f" and "l" are how CBOR starts texts of 6 and 12 bytes. Other files never reach
/// the parser, whose recursion has no limit.
constexpr std::string_view signature = "fformatlupwell solve";
constexpr std::uintmax_t most_solve_bytes = 16'000'000'000;

static_assert(std::endian::native == std::endian::little && sizeof(SolveSnapshot::Row) == 48 &&
                  sizeof(SolveSnapshot::Flow) == 72 && sizeof(SolveSnapshot::InventoryCell) == 124,
              "records are stored as they lie in memory");

template <class Record>
json pack(const std::vector<Record>& records) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(records.data());
  return json::binary({bytes, bytes + records.size() * sizeof(Record)});
}

template <class Record>
void unpack(const json& packed, std::vector<Record>& records) {
  const json::binary_t& bytes = packed.get_binary();
  records.resize(bytes.size() / sizeof(Record));
  std::copy_n(bytes.begin(), records.size() * sizeof(Record), reinterpret_cast<std::uint8_t*>(records.data()));
}

SolveSnapshot read_solve(const json& file) {
  const std::array<double, 3> origin = file.at("origin");
  SolveSnapshot solve{.time = file.at("time"),
                      .dt = file.at("dt"),
                      .origin = {origin[0], origin[1], origin[2]},
                      .cell = file.at("cell"),
                      .tolerance = file.at("tolerance"),
                      .iterations = file.at("iterations"),
                      .residual = file.at("residual"),
                      .converged = file.at("converged"),
                      .residual_history = file.at("residual_history")};
  for (const json& level : file.at("levels")) unpack(level, solve.levels.emplace_back());
  unpack(file.at("flows"), solve.flows);
  unpack(file.at("factor"), solve.factor);
  unpack(file.at("merged"), solve.merged);
  unpack(file.at("merged_flows"), solve.merged_flows);
  unpack(file.at("inventory"), solve.inventory);
  solve.passive_inventory = file.at("passive_inventory");
  return solve;
}

}  // namespace

void save_solve(const std::filesystem::path& path, const SolveSnapshot& solve) {
  json file{{"format", format_name},
            {"version", solve_version},
            {"time", solve.time},
            {"dt", solve.dt},
            {"origin", {solve.origin.x, solve.origin.y, solve.origin.z}},
            {"cell", solve.cell},
            {"tolerance", solve.tolerance},
            {"iterations", solve.iterations},
            {"residual", solve.residual},
            {"converged", solve.converged},
            {"residual_history", solve.residual_history},
            {"levels", json::array()},
            {"flows", pack(solve.flows)},
            {"factor", pack(solve.factor)},
            {"merged", pack(solve.merged)},
            {"merged_flows", pack(solve.merged_flows)},
            {"inventory", pack(solve.inventory)},
            {"passive_inventory", solve.passive_inventory}};
  for (const auto& rows : solve.levels) file["levels"].push_back(pack(rows));
  io::write_file(path, [&file](std::ostream& out) { json::to_cbor(file, out); });
}

SolveSnapshot load_solve(const std::filesystem::path& path) {
  const auto refuse = [&path] {
    return InputError(fmt::format("{} is damaged, or is no saved solve; `upwell run --audit` writes those to solves/",
                                  path.string()));
  };
  try {
    const std::string bytes = io::read_file(path, most_solve_bytes);
    if (bytes.find(signature) != 1) throw refuse();
    const json file = json::from_cbor(bytes);
    if (file.at("version") < 1) throw refuse();
    if (file.at("version") > solve_version) {
      throw InputError(fmt::format("{} has format version {}, but this Upwell reads version {}; use a newer Upwell",
                                   path.string(), file["version"].get<int>(), solve_version));
    }
    return read_solve(file);
  } catch (const json::exception&) {
    throw refuse();
  }
}

void save_matrix(const std::filesystem::path& path, const SolveSnapshot& solve) {
  const std::vector<MatrixEntry> entries = lower_triangle(solve);
  io::write_file(path, [&](std::ostream& out) {
    out << "%%MatrixMarket matrix coordinate real symmetric\n"
        << fmt::format("{0} {0} {1}\n", solve.flows.size() + solve.merged.size(), entries.size());
    for (const auto& [row, column, value] : entries) out << fmt::format("{} {} {}\n", row + 1, column + 1, value);
  });
}

void save_rhs(const std::filesystem::path& path, const SolveSnapshot& solve) {
  io::write_file(path, [&](std::ostream& out) {
    out << "%%MatrixMarket matrix array real general\n"
        << fmt::format("{} 1\n", solve.flows.size() + solve.merged.size());
    for (const auto* flows : {&solve.flows, &solve.merged_flows}) {
      for (const SolveSnapshot::Flow& flow : *flows) out << fmt::format("{}\n", flow.rhs);
    }
  });
}

}  // namespace upwell
