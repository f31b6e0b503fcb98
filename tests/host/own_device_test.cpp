#include <atomic>
#include <cstring>

#include "base/math.hpp"
#include "support/c_world.hpp"
#include "vulkan/runtime/api.hpp"

namespace upwell::test {
namespace {

/// A game's own Vulkan objects. It has not enabled 64-bit floats.
struct HostsVulkan {
  vk::raii::Context loader;
  vk::ApplicationInfo application{"game", 0, nullptr, 0, VK_API_VERSION_1_2};
  vk::raii::Instance instance = loader.createInstance({{}, &application});
  vk::raii::PhysicalDevice physical = std::move(instance.enumeratePhysicalDevices().front());
  vk::raii::Device device = open();
  vk::raii::Queue queue = device.getQueue(0, 0);

  vk::raii::Device open() const {
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queues({}, 0, 1, &priority);
    const auto features =
        vk::PhysicalDeviceVulkan12Features().setBufferDeviceAddress(VK_TRUE).setScalarBlockLayout(VK_TRUE);
    return physical.createDevice(vk::DeviceCreateInfo({}, queues).setPNext(&features));
  }

  /// The validation layer also checks that the buffer may feed a draw.
  template <class T>
  std::vector<T> read(const upw_device_buffer& from, std::size_t count) const {
    const vk::raii::Buffer to = device.createBuffer({{}, count * sizeof(T), vk::BufferUsageFlagBits::eTransferDst});
    const vk::PhysicalDeviceMemoryProperties types = physical.getMemoryProperties();
    std::uint32_t type = 0;
    while (!(types.memoryTypes[type].propertyFlags & vk::MemoryPropertyFlagBits::eHostCoherent)) ++type;
    const vk::raii::DeviceMemory memory = device.allocateMemory({to.getMemoryRequirements().size, type});
    to.bindMemory(*memory, 0);
    const vk::raii::CommandPool pool = device.createCommandPool({{}, 0});
    const vk::raii::CommandBuffer commands =
        std::move(device.allocateCommandBuffers({*pool, vk::CommandBufferLevel::ePrimary, 1}).front());
    const vk::Buffer source(std::bit_cast<VkBuffer>(from.buffer));
    commands.begin({});
    commands.bindVertexBuffers(0, source, vk::DeviceSize{0});
    commands.bindIndexBuffer(source, 0, vk::IndexType::eUint32);
    commands.copyBuffer(source, *to, vk::BufferCopy(0, 0, count * sizeof(T)));
    commands.end();
    queue.submit(vk::SubmitInfo().setCommandBuffers(*commands));
    queue.waitIdle();
    std::vector<T> values(count);
    std::memcpy(values.data(), memory.mapMemory(0, VK_WHOLE_SIZE), count * sizeof(T));
    return values;
  }
};

TEST(HostsVulkanDevice, RunsAWorldAndLendsItsBuffers) {
  const HostsVulkan game;
  struct Locks {
    std::atomic<int> taken = 0;
    std::atomic<int> given_back = 0;
  } locks;
  upw_vulkan_def vulkan = upw_default_vulkan_def();
  vulkan.instance = static_cast<VkInstance>(*game.instance);
  vulkan.physical_device = static_cast<VkPhysicalDevice>(*game.physical);
  vulkan.device = static_cast<VkDevice>(*game.device);
  vulkan.frames_in_flight = 2;
  vulkan.lock_queue = [](void* context) { ++static_cast<Locks*>(context)->taken; };
  vulkan.unlock_queue = [](void* context) { ++static_cast<Locks*>(context)->given_back; };
  vulkan.context = &locks;
  upw_world_def def = upw_default_world_def();
  def.vulkan = &vulkan;
  upw_world refused{};
  EXPECT_EQ(upw_parse_world("domain = { size = [1, 1, 1], cell = 0.1 }\ntime.duration = 1", &def, &refused),
            UPW_BAD_INPUT);
  vulkan.queue = static_cast<VkQueue>(*game.queue);
  {
    const CWorld world(def);
    const CWorld on_cpu;
    EXPECT_NEAR(world.step(0.05).kinetic_energy / on_cpu.step(0.05).kinetic_energy, 1, 1e-3);
    const std::vector<Float3> expected = world.positions();
    upw_device_buffers particles{};
    upw_device_buffers later{};
    EXPECT_OK(upw_get_particle_buffers(world.handle, &particles));
    world.step(0.05);
    EXPECT_OK(upw_get_particle_buffers(world.handle, &later));

    const auto positions = game.read<Float3>(particles.positions, particles.vertex_count);
    const auto ids = game.read<std::uint32_t>(particles.ids, particles.vertex_count);
    std::vector<Float3> found(expected.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (!std::isnan(positions[i][0])) found.at(ids[i]) = positions[i];
    }
    EXPECT_EQ(found, expected);

    upw_device_buffers surface{};
    EXPECT_OK(upw_get_surface_buffers(world.handle, nullptr, &surface));
    upw_surface_arrays arrays = upw_default_surface_arrays();
    EXPECT_OK(upw_build_surface(world.handle, nullptr, &arrays.vertex_capacity, &arrays.triangle_capacity));
    std::vector<Triangle> triangles(arrays.triangle_capacity);
    arrays.triangles = triangles.data();
    EXPECT_OK(upw_copy_surface(world.handle, &arrays));
    EXPECT_EQ(game.read<Triangle>(surface.triangles, surface.triangle_count), triangles);
  }
  EXPECT_GT(locks.taken, 0);
  EXPECT_EQ(locks.taken, locks.given_back);
  // The device is still the game's.
  game.device.waitIdle();
}

}  // namespace
}  // namespace upwell::test
