/// What lies behind a `Gpu`.
#pragma once

#include <map>

#include "vulkan/runtime/api.hpp"
#include "vulkan/runtime/recorder.hpp"

namespace upwell::vulkan {

class Context {
 public:
  Context(std::unique_ptr<Instance> found, int index, const WorldOptions& options);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  /// Saves the pipelines.
  ~Context();

  /// Made when it is first asked for.
  vk::Pipeline pipeline(const Kernel& kernel);

  /// Calls `work`, and turns Vulkan's exceptions into a `SimulationError`.
  template <class Work>
  auto guarded(const Work& work) const try {
    return work();
  } catch (const vk::SystemError& error) {
    fail(static_cast<vk::Result>(error.code().value()), error.what());
  }
  [[noreturn]] void fail(vk::Result result, const std::string& detail) const;

  std::unique_ptr<Instance> instance;
  const vk::raii::PhysicalDevice& physical;
  Device description;
  bool float_pairs;
  std::uint32_t family;
  vk::raii::Device device;
  vk::raii::Queue queue;
  vk::raii::CommandPool command_pool;
  vk::raii::PipelineLayout layout;
  std::size_t allocated_bytes = 0;
  std::size_t peak_bytes = 0;

 private:
  std::filesystem::path cache_path_;
  std::size_t cached_bytes_ = 0;
  vk::raii::PipelineCache cache_{nullptr};
  std::map<std::pair<std::string_view, std::uint32_t>, vk::raii::Pipeline> pipelines_;
};

struct Allocation {
  Allocation(std::shared_ptr<Context> owner, std::size_t size, bool on_host);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation() { context->allocated_bytes -= bytes; }

  std::shared_ptr<Context> context;
  std::size_t bytes;
  vk::raii::DeviceMemory memory{nullptr};
  vk::raii::Buffer buffer{nullptr};
};

}  // namespace upwell::vulkan
