#include "viewer/window.hpp"

#include <cctype>
#include <utility>

#include "viewer/swapchain.hpp"

// These declare their Vulkan functions only after Vulkan's own header.
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>

namespace upwell::viewer {
namespace {

std::string last_failure() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no reason was given";
}

/// GLFW and its window.
class Desktop {
 public:
  explicit Desktop(const ivec2& size) {
    if (glfwInit() == GLFW_FALSE) {
      throw InputError("there is no display to open a window on (" + last_failure() +
                       "); `upwell render` makes pictures and a video without one");
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window = glfwCreateWindow(size.x, size.y, "Upwell", nullptr, nullptr);
    if (window == nullptr) throw InputError("cannot open a window: " + last_failure());
  }
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop() { glfwTerminate(); }

  GLFWwindow* window = nullptr;
};

std::shared_ptr<vulkan::Gpu> open_for_window(const WorldOptions& options) {
  std::uint32_t count = 0;
  const char** extensions = glfwGetRequiredInstanceExtensions(&count);
  return render::open_drawing_gpu(options, {extensions, count});
}

vk::raii::SurfaceKHR make_surface(const vk::raii::Instance& instance, GLFWwindow* window) {
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  if (glfwCreateWindowSurface(*instance, window, nullptr, &surface) == VK_SUCCESS) return {instance, surface};
  throw InputError("Vulkan cannot draw on this display (" + last_failure() + "); `upwell render` needs none");
}

vk::Buffer handle(const vulkan::Buffer* buffer) { return buffer != nullptr ? *buffer->allocation->buffer : nullptr; }

}  // namespace

class Window::Impl {
 public:
  Impl(const ivec2& size, const WorldOptions& options)
      : desktop(size),
        gpu(open_for_window(options)),
        context(*gpu->context()),
        surface_(make_surface(context.instance->instance, desktop.window)),
        swapchain(context, surface_) {
    listen();
    start_imgui();
  }
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() {
    ImGui_ImplVulkan_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }

  Desktop desktop;
  std::shared_ptr<vulkan::Gpu> gpu;
  vulkan::Context& context;
  std::vector<Input> input;
  std::string title;

 private:
  static void note(GLFWwindow* window, Input event) {
    Impl& self = *static_cast<Impl*>(glfwGetWindowUserPointer(window));
    const ImGuiIO& panels = ImGui::GetIO();
    if (event.kind == Input::Kind::key && panels.WantTextInput) return;
    if ((event.kind == Input::Kind::press || event.kind == Input::Kind::scroll) && panels.WantCaptureMouse) return;
    if (event.kind == Input::Kind::move) self.pointer_ = event.position;
    event.position = self.pointer_ * dvec2(panels.DisplayFramebufferScale.x, panels.DisplayFramebufferScale.y);
    self.input.push_back(event);
  }

  /// Before Dear ImGui, which passes events on to the callbacks that it finds.
  void listen() {
    using Kind = Input::Kind;
    glfwSetWindowUserPointer(desktop.window, this);
    glfwGetCursorPos(desktop.window, &pointer_.x, &pointer_.y);
    glfwSetKeyCallback(desktop.window, [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
      const bool repeats = key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT;
      if (action == GLFW_RELEASE || (action == GLFW_REPEAT && !repeats) || key == GLFW_KEY_UNKNOWN) return;
      if ((modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return;
      const char* name = glfwGetKeyName(key, 0);
      note(window, {Kind::key, name != nullptr && *name >= 'a' && *name <= 'z' ? std::toupper(*name) : key});
    });
    glfwSetMouseButtonCallback(desktop.window, [](GLFWwindow* window, int button, int action, int modifiers) {
      note(window, {action == GLFW_PRESS ? Kind::press : Kind::release, button, (modifiers & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetCursorPosCallback(desktop.window, [](GLFWwindow* window, double x, double y) {
      note(window, {.kind = Kind::move, .position = {x, y}});
    });
    glfwSetScrollCallback(desktop.window, [](GLFWwindow* window, double /*x*/, double y) {
      note(window, {.kind = Kind::scroll, .turns = y});
    });
  }

  void start_imgui() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForVulkan(desktop.window, true);
    VkInstance instance = *context.instance->instance;
    ImGui_ImplVulkan_LoadFunctions(
        [](const char* name, void* from) { return glfwGetInstanceProcAddress(static_cast<VkInstance>(from), name); },
        instance);
    const vk::DescriptorPoolSize font(vk::DescriptorType::eCombinedImageSampler, 1);
    descriptors_ = context.device.createDescriptorPool({{}, 1, font});
    // The back end insists on knowing a queue, and never uses it.
    ImGui_ImplVulkan_InitInfo setup{.Instance = instance,
                                    .PhysicalDevice = *context.physical,
                                    .Device = *context.device,
                                    .QueueFamily = context.family,
                                    .Queue = context.on_queue(0, [](const vk::raii::Queue& queue) { return *queue; }),
                                    .DescriptorPool = *descriptors_,
                                    .MinImageCount = 2,
                                    .ImageCount = 2};
    ImGui_ImplVulkan_Init(&setup, swapchain.render_pass());
    swapchain.run([](vk::CommandBuffer commands) { ImGui_ImplVulkan_CreateFontsTexture(commands); });
    ImGui_ImplVulkan_DestroyFontUploadObjects();
  }

  dvec2 pointer_{0};
  vk::raii::SurfaceKHR surface_;
  vk::raii::DescriptorPool descriptors_{nullptr};

 public:
  /// After the surface, which must outlive it.
  Swapchain swapchain;
};

Window::Window(const ivec2& size, const WorldOptions& options) : impl_(std::make_unique<Impl>(size, options)) {}
Window::~Window() = default;

const std::shared_ptr<vulkan::Gpu>& Window::gpu() const { return impl_->gpu; }
bool Window::is_closed() const { return glfwWindowShouldClose(impl_->desktop.window) == GLFW_TRUE; }
void Window::wake() { glfwPostEmptyEvent(); }
ivec2 Window::size() const { return impl_->swapchain.size(); }
bool Window::is_blue_first() const { return impl_->swapchain.is_blue_first(); }

void Window::set_title(const std::string& title) {
  if (std::exchange(impl_->title, title) != title) glfwSetWindowTitle(impl_->desktop.window, title.c_str());
}

std::vector<Input> Window::take_input(double seconds) {
  glfwWaitEventsTimeout(seconds);
  ivec2 wanted;
  glfwGetFramebufferSize(impl_->desktop.window, &wanted.x, &wanted.y);
  impl_->context.guarded([&] { impl_->swapchain.fit(wanted); });
  return std::exchange(impl_->input, {});
}

void Window::present(const vulkan::Buffer* pixels, const std::function<void()>& draw, Picture* copy) {
  ImGui_ImplGlfw_NewFrame();
  // The window may have changed again since its images were made, and nothing must be drawn beyond them.
  ImGuiIO& panels = ImGui::GetIO();
  panels.DisplaySize = {static_cast<float>(size().x) / panels.DisplayFramebufferScale.x,
                        static_cast<float>(size().y) / panels.DisplayFramebufferScale.y};
  ImGui::NewFrame();
  draw();
  ImGui::Render();
  const std::size_t bytes = std::size_t{4} * size().x * size().y;
  const vulkan::Buffer shown = copy != nullptr ? impl_->gpu->allocate_on_host(bytes) : vulkan::Buffer();
  const bool presented = impl_->context.guarded([&] {
    return impl_->swapchain.present(
        handle(pixels),
        [](vk::CommandBuffer commands) { ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands); },
        handle(copy != nullptr ? &shown : nullptr));
  });
  if (copy == nullptr || !presented) return;
  const auto* first = reinterpret_cast<const std::uint8_t*>(shown.mapped);
  *copy = {size().x, size().y, {first, first + bytes}};
  for (std::size_t i = 0; i < bytes; i += 4) {
    if (is_blue_first()) std::swap(copy->pixels[i], copy->pixels[i + 2]);
    copy->pixels[i + 3] = 255;
  }
}

}  // namespace upwell::viewer
