/// Making, reading and reworking bakes.
#include <mutex>

#include "io/scene/setting.hpp"
#include "results.hpp"
#include "upwell/remesh.hpp"
#include "upwell/report.hpp"
#include "waiting.hpp"

namespace upwell::python {
namespace {

namespace fs = std::filesystem;

/// Carries what long work has to say from its thread to Python's.
class Messenger {
 public:
  void reached(int frame, int last_frame) {
    const std::scoped_lock lock(mutex_);
    frames_ = {frame, last_frame};
  }

  std::function<void(const std::string&)> on_warning() {
    return [this](const std::string& text) {
      const std::scoped_lock lock(mutex_);
      warnings_.push_back(text);
    };
  }

  /// Returns `work(stop_token)`. Calls `report(frame, last frame, new warnings)` now and then, and at the end.
  template <class Work>
  auto run(const Work& work, const nb::callable& report) {
    const Tick tick = [&] {
      std::unique_lock lock(mutex_);
      const auto [frame, last_frame] = frames_;
      const std::vector<std::string> warnings = std::exchange(warnings_, {});
      lock.unlock();
      report(frame, last_frame, warnings);
    };
    auto result = [&] {
      const GilRelease release;
      return interruptibly(work, tick);
    }();
    tick();
    return result;
  }

 private:
  std::mutex mutex_;
  std::pair<int, int> frames_;
  std::vector<std::string> warnings_;
};

void bake_scene(const SceneFile& file, const fs::path& folder, bool overwrite, bool resume, const WorldOptions& world,
                const nb::callable& report) {
  Messenger messenger;
  BakeOptions options{.folder = folder, .world = world, .on_warning = messenger.on_warning()};
  if (overwrite) options.earlier = EarlierBake::overwrite;
  if (resume) options.earlier = EarlierBake::resume;
  options.on_frame = [&](int frame, const FrameStats& /*stats*/) {
    messenger.reached(frame, file.scene().time.last_frame());
  };
  messenger.run([&](const std::stop_token& stop) { return bake(file, options, stop); }, report);
}

void remesh_bake(const fs::path& bake, const Overrides& overrides, const fs::path& folder, int first,
                 std::optional<int> last, const WorldOptions& world, const nb::callable& report) {
  Messenger messenger;
  const RemeshOptions options{
      overrides, folder, first, last, world, std::bind_front(&Messenger::reached, &messenger), messenger.on_warning()};
  messenger.run([&](const std::stop_token& stop) { return remesh(bake, options, stop); }, report);
}

void report_on_bake(const fs::path& bake, const fs::path& file, int pictures, bool sketch, const nb::callable& report) {
  Messenger messenger;
  const ReportOptions options{file, pictures, sketch ? Painter() : report_painter(), messenger.on_warning()};
  messenger.run([&](const std::stop_token& stop) { return write_report(bake, options, stop); }, report);
}

/// A bake that any thread may draw.
class SharedBake {
 public:
  explicit SharedBake(const fs::path& folder) : reader(folder) {}

  Picture render(int frame, const Scene& looks) {
    const RenderOptions& options = looks.render;
    const bool of_surface =
        options.style == Style::water || (options.style == Style::mesh && options.shape == RenderShape::surface);
    const Frame moment = reader.read(frame, {.surface = of_surface, .particles = !of_surface});
    const std::scoped_lock lock(mutex_);
    if (!renderer_) renderer_.emplace(reader.scene());
    renderer_->set_camera(looks.camera);
    renderer_->set_options(options);
    return renderer_->render(moment);
  }

  const BakeReader reader;

 private:
  std::mutex mutex_;
  std::optional<Renderer> renderer_;
};

}  // namespace

void bind_bakes(nb::module_& core) {
  core.def("bake", &bake_scene);
  core.def("remesh", &remesh_bake, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
  core.def("write_report", &report_on_bake);
  nb::class_<SharedBake>(core, "Bake")
      .def(nb::init<fs::path>(), WithoutGil())
      .def("setting", [](const SharedBake& bake) { return io::Setting(bake.reader.scene()); })
      .def("times",
           [](const SharedBake& bake) {
             std::vector<double> times;
             for (const FrameStats& stats : bake.reader.stats()) times.push_back(stats.time);
             return times;
           })
      .def("surface",
           [](const SharedBake& bake, int frame) {
             return fetch([&] { return bake.reader.read(frame, {.whitewater = false}).surface; });
           })
      .def("particles",
           [](const SharedBake& bake, int frame) {
             return fetch([&] {
               return bake.reader.read(frame, {.surface = false, .particles = true, .whitewater = false}).particles;
             });
           })
      .def("whitewater",
           [](const SharedBake& bake, int frame) {
             return fetch([&] { return bake.reader.read(frame, {.surface = false}).whitewater; });
           })
      .def("render", [](SharedBake& bake, int frame, const Scene& holder) {
        return fetch([&] { return bake.render(frame, holder); });
      });
}

}  // namespace upwell::python
