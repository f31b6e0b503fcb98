#include "vulkan/runtime/count_work.hpp"

#include <cstring>

#include "vulkan/layouts.hpp"

namespace upwell::vulkan {

WorkCounter::WorkCounter(const Gpu& gpu, const Recorder& plain)
    : commands_(plain.commands()), log_(gpu.allocate_on_host(commands_.size() * sizeof(Launch))) {}

Recorder WorkCounter::logged() const {
  Recorder recorder;
  for (std::size_t i = 0; i < commands_.size(); ++i) {
    if (const auto* call = std::get_if<Dispatch>(&commands_[i])) {
      recorder.add(Copy{std::get<Place>(call->groups), {log_, i * sizeof(Launch)}, sizeof(Launch)});
    }
    recorder.add(commands_[i]);
  }
  return recorder;
}

void WorkCounter::add_to(Work& work) const {
  const std::uint64_t run_before = work.dispatches_run;
  for (std::size_t i = 0; i < commands_.size(); ++i) {
    if (std::holds_alternative<Barrier>(commands_[i])) ++work.barriers;
    const auto* call = std::get_if<Dispatch>(&commands_[i]);
    if (call == nullptr) continue;
    Launch launch{};
    std::memcpy(&launch, log_.mapped + i * sizeof(Launch), sizeof(Launch));
    ++work.dispatches_recorded;
    if (launch.x == 0) continue;
    ++work.dispatches_run;
    for (const auto& [buffer, read, written] : call->uses) {
      work.bytes_moved += (read && written ? 2 : 1) * std::min(buffer.bytes, launch.count * buffer.group_bytes);
    }
  }
  work.most_dispatches_run = std::max(work.most_dispatches_run, work.dispatches_run - run_before);
}

}  // namespace upwell::vulkan
