#include "vulkan/runtime/recorder.hpp"

#include <algorithm>

namespace upwell::vulkan {
namespace {

std::vector<Use> uses_of(const Command& command) {
  if (const auto* copy = std::get_if<Copy>(&command)) return {reads(copy->from.buffer), writes(copy->to.buffer)};
  if (const auto* fill = std::get_if<Fill>(&command)) return {writes(fill->buffer)};
  const auto* call = std::get_if<Dispatch>(&command);
  if (call == nullptr) return {};
  std::vector<Use> uses = call->uses;
  if (const auto* launch = std::get_if<Place>(&call->groups)) uses.push_back(reads(launch->buffer));
  return uses;
}

}  // namespace

void Recorder::add(Command command) {
  const std::vector<Use> uses = uses_of(command);
  const auto conflicts = [this](const Use& use) {
    const auto earlier = in_use_.find(use.buffer.address);
    return earlier != in_use_.end() && (earlier->second || use.written);
  };
  if (std::ranges::any_of(uses, conflicts)) commands_.emplace_back(Barrier{});
  if (!commands_.empty() && std::holds_alternative<Barrier>(commands_.back())) in_use_.clear();
  for (const Use& use : uses) in_use_[use.buffer.address] |= use.written;
  commands_.push_back(std::move(command));
}

}  // namespace upwell::vulkan
