#include "viewer/viewer.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <iostream>

#include "viewer/canvas.hpp"
#include "viewer/controls.hpp"
#include "viewer/pointer.hpp"

namespace upwell::viewer {
namespace {

namespace fs = std::filesystem;

/// Seconds: between two looks at the scene file, and for which a notice stays.
constexpr double watch_seconds = 0.2;
constexpr double notice_seconds = 4;

/// Changes whenever a file is saved. An editor may remove it for a moment, so that counts as no change.
class FileWatch {
 public:
  explicit FileWatch(fs::path path) : path_(std::move(path)) { has_changed(); }

  bool has_changed() {
    std::error_code missing;
    const std::pair now(fs::last_write_time(path_, missing), fs::file_size(path_, missing));
    return !missing && std::exchange(seen_, now) != now;
  }

 private:
  fs::path path_;
  std::pair<fs::file_time_type, std::uintmax_t> seen_;
};

void draw_banner(const char* id, const std::string& text, float height, const ImVec4& color) {
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({room.x - 8, 8 + height * (room.y - 16)}, ImGuiCond_Always, {1, height});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(0.6F * room.x);
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
  ImGui::PopStyleColor();
}

std::string describe(const std::optional<ParticleHit>& particle) {
  if (!particle) return "No particle there";
  const auto& [x, y, z] = particle->position;
  const auto& [u, v, w] = particle->velocity;
  return fmt::format("Particle {} at ({:.4g}, {:.4g}, {:.4g}) m, moving at ({:.3g}, {:.3g}, {:.3g}) m/s", particle->id,
                     x, y, z, u, v, w);
}

/// What a scene says of its picture, in two parts. The user's own choice holds until a reload changes that part.
auto framing_of(const Scene& scene) {
  return std::tuple(scene.camera.position, scene.camera.target, scene.camera.fov, scene.domain.size,
                    scene.domain.origin, scene.domain.up);
}
auto style_of(const Scene& scene) { return std::pair(scene.render.style, scene.render.shape); }

class Viewer {
 public:
  using MakeSource = std::function<std::unique_ptr<Source>(std::shared_ptr<vulkan::Gpu>)>;

  Viewer(std::string name, fs::path file, const RenderOptions& first, const WorldOptions& options,
         const MakeSource& make)
      : name_(std::move(name)),
        watch_(std::move(file)),
        window_({first.size[0], first.size[1]}, options),
        player_(make(window_.gpu()->second_lane()), render::draws_particles(first), Window::wake),
        controls_(player_, shown_) {
    controls_.render = first;
  }

  void run() {
    // Dear ImGui takes a few frames to settle after any input.
    for (int lively = 0; !window_.is_closed() && !controls_.wants_to_quit;) {
      const bool hidden = window_.size().x * window_.size().y == 0;
      const bool rests = hidden || (lively == 0 && (!is_drawable() || canvas_->has_converged()));
      const std::vector<Input> input = window_.take_input(rests ? watch_seconds : 0);
      lively = input.empty() ? std::max(lively - 1, 0) : 3;
      for (const Input& event : input) take(event);
      tell_player();
      if (window_.size().x * window_.size().y == 0) continue;
      catch_up();
      present();
      window_.set_title(title());
    }
  }

 private:
  const Scene& scene() const { return shown_.programme->scene; }
  bool is_drawable() const { return painted_style_.has_value(); }

  void take(const Input& event) {
    if (event.kind == Input::Kind::key) return controls_.press(event.code);
    if (!canvas_ || window_.size().y == 0) return;
    // Within one slow frame, the key for this may have come just before the mouse's event.
    return_to_first_view();
    pointer_.take(event, {scene(), canvas_->studio(), shown_.moment.poses, window_.size()}, viewpoint_);
  }

  /// If that was asked for.
  void return_to_first_view() {
    if (std::exchange(controls_.wants_first_view, false))
      viewpoint_ = canvas_->studio().viewpoint(scene().camera, window_.size());
  }

  void tell_player() {
    const bool saved = watch_.has_changed();
    const std::optional<Ray> click = pointer_.take_click();
    const bool picks = click && shown_.programme->parts.particles;
    if (click && !picks) notify("This bake has no particles to pick; run it with output.particles = true");
    player_.change([&](Wishes& wishes) {
      if (picks) wishes.pick = click;
      wishes.reload |= saved;
      wishes.steering.grip = pointer_.grip();
      wishes.of_particles = render::draws_particles(controls_.render);
      wishes.with_grid = controls_.overlay.any();
    });
  }

  void begin(const Scene& next) {
    canvas_.reset();
    canvas_ = std::make_unique<Canvas>(window_.gpu(), next);
    painted_style_.reset();
    pointer_ = {};
    const RenderOptions chosen = std::exchange(controls_.render, next.render);
    if (!shown_.programme || style_of(next) == style_of(scene()))
      std::tie(controls_.render.style, controls_.render.shape) = std::pair(chosen.style, chosen.shape);
    if (shown_.programme && framing_of(next) == framing_of(scene())) return;
    controls_.wants_first_view = true;
    const glm::dmat3& turn = canvas_->studio().turn();
    for (int axis = 0; axis < 3; ++axis) controls_.overlay.axis = turn[axis].z != 0 ? axis : controls_.overlay.axis;
  }

  void catch_up() {
    const bool has_time = !canvas_ || !pointer_.moves_camera() || canvas_->has_time_to_show();
    std::optional<Snapshot> next = has_time ? player_.take_snapshot() : std::nullopt;
    // One that only brings the grid must not start the picture again.
    unpainted_ |= next && next->state != shown_.state;
    if (next) {
      if (next->programme != shown_.programme) begin(next->programme->scene);
      shown_ = std::move(*next);
    }
    if (const std::optional<Pick> pick = player_.take_pick()) {
      picked_ = *pick;
      notify(describe(picked_.particle));
      std::cerr << notice_ + "\n";
    }
    if (!canvas_) return;
    return_to_first_view();
    const std::pair style(controls_.render.style, controls_.render.shape);
    if ((unpainted_ || painted_style_ != style) &&
        shown_.moment.of_particles == render::draws_particles(controls_.render)) {
      canvas_->show(shown_.moment, controls_.render, window_.size());
      painted_style_ = style;
      unpainted_ = false;
    }
    if (std::exchange(overlaid_, controls_.overlay) != controls_.overlay || next)
      overlay_ = Overlay(shown_.grid, shown_.inventory, overlaid_, canvas_->studio(), scene().material.density);
  }

  void present() {
    // Without what was asked for just before it, a screenshot would mislead.
    const bool shoots = controls_.wants_screenshot && is_drawable() && (player_.wishes().playing || player_.is_idle());
    const vulkan::Buffer* pixels =
        is_drawable() ? &canvas_->paint(viewpoint_, window_.size(), window_.is_blue_first(), shoots) : nullptr;
    Picture screenshot;
    window_.present(
        pixels, [&] { draw_interface(!shoots); }, shoots ? &screenshot : nullptr);
    if (!screenshot.pixels.empty()) save(screenshot);
  }

  void draw_interface(bool with_panels) {
    if (canvas_) overlay_.draw(render::lens_of(canvas_->studio(), viewpoint_, window_.size()));
    if (!with_panels) return;
    if (canvas_ && picked_.particle && picked_.state == shown_.state) {
      draw_ring(canvas_->studio().from_world(to_glm(picked_.particle->position)),
                render::lens_of(canvas_->studio(), viewpoint_, window_.size()));
    }
    if (shown_.programme && controls_.shows_panels) controls_.draw(overlay_.top_value());
    const std::string error = player_.error();
    if (!error.empty()) draw_banner("error", error, 1, {0.6F, 0.08F, 0.08F, 1});
    std::string notice = since_notice_.seconds() < notice_seconds ? notice_ : "";
    if (error.empty() && !shown_.programme) notice = "Setting up " + name_;
    if (!notice.empty()) draw_banner("notice", notice, 0, {0.1F, 0.1F, 0.1F, 0.85F});
  }

  void notify(std::string text) {
    notice_ = std::move(text);
    since_notice_ = {};
  }

  void save(const Picture& screenshot) {
    controls_.wants_screenshot = false;
    try {
      fs::path path;
      for (int number = 1; path.empty() || fs::exists(fs::symlink_status(path)); ++number)
        path = fmt::format("{}_{:03}.png", name_, number);
      save_png(path, screenshot);
      notify("Saved " + fs::absolute(path).string());
    } catch (const std::runtime_error& error) {
      notify(error.what());
    }
    std::cerr << notice_ + "\n";
  }

  std::string title() const {
    const char* state = player_.is_idle() ? "paused" : "playing";
    if (!player_.error().empty()) state = "error";
    if (!is_drawable()) return fmt::format("{}: {} - Upwell", name_, player_.error().empty() ? "setting up" : state);
    return fmt::format("{}: frame {}, {}, {} - Upwell", name_, shown_.frame, state, controls_.style_name());
  }

  std::string name_;
  FileWatch watch_;
  Window window_;
  Snapshot shown_;
  Player player_;
  Controls controls_;

  std::unique_ptr<Canvas> canvas_;
  std::optional<std::pair<Style, RenderShape>> painted_style_;
  bool unpainted_ = false;
  Viewpoint viewpoint_;
  Pointer pointer_;
  Pick picked_;
  Overlay overlay_;
  OverlayOptions overlaid_;
  std::string notice_;
  Stopwatch since_notice_;
};

}  // namespace

void view_scene(const LiveScene& scene, const WorldOptions& options) {
  // A mistake at the start ends the command, as it does any other. The player is spared reading the meshes again.
  Scene loaded = scene.load();
  const RenderOptions picture = loaded.render;
  auto first = std::make_shared<std::optional<Scene>>(std::move(loaded));
  const auto load = [first, &scene] { return *first ? *std::exchange(*first, {}) : scene.load(); };
  Viewer(scene.name, scene.file, picture, options, [&](auto gpu) {
    return live_source(load, options, std::move(gpu));
  }).run();
}

void view_bake(const fs::path& folder, const Overrides& overrides, const WorldOptions& options) {
  BakeReader bake(folder, overrides);
  RenderOptions picture = bake.scene().render;
  if (render::draws_particles(picture) && !bake.scene().output.particles) picture.style = Style::water;
  if (!bake.scene().output.surface && bake.scene().output.particles && !render::draws_particles(picture))
    picture.style = Style::blobs;
  const bool particles = render::draws_particles(picture);
  if (picture.style != bake.scene().render.style)
    std::cerr << fmt::format("warning: this bake has no {}, so it is shown in another style\n",
                             particles ? "surface" : "particles");
  bake.require(render::parts_drawn(particles));
  Viewer(fs::canonical(folder).filename().string(), {}, picture, options, [&](auto gpu) {
    return bake_source(std::move(bake), std::move(gpu));
  }).run();
}

}  // namespace upwell::viewer
