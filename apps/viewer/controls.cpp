#include "viewer/controls.hpp"

#include "scene/words.hpp"

#include <GLFW/glfw3.h>

namespace upwell::viewer {

using Field = OverlayOptions::Field;

const char* Controls::style_name() const { return words_for(render.style)[static_cast<int>(render.style)]; }

bool Controls::can_draw(const RenderOptions& options) const {
  return render::draws_particles(options) ? programme().parts.particles : programme().parts.surface;
}

// Choosing mesh again goes on to its next shape.
void Controls::choose_style(Style style) {
  RenderOptions next = render;
  next.style = style;
  const int first = render.style == Style::mesh && style == Style::mesh ? 1 : 0;
  for (int turn = first; turn < first + 3; ++turn) {
    next.shape = static_cast<RenderShape>((static_cast<int>(render.shape) + turn) % 3);
    if (!can_draw(next)) continue;
    render = next;
    return;
  }
}

void Controls::step(int frames) {
  player_.change([&](Wishes& wishes) {
    wishes.playing = false;
    if (frames > 0 || !is_live()) wishes.steps += frames;
  });
}

void Controls::seek(int frame) {
  player_.change([frame](Wishes& wishes) {
    wishes.seek = frame;
    wishes.steps = 0;
  });
}

void Controls::toggle_playing() {
  player_.change([](Wishes& wishes) { wishes.playing = !wishes.playing; });
}

Vec3 Controls::gravity() const {
  return player_.wishes().steering.gravity.value_or(to_vec3(Tank(programme().scene.domain).gravity));
}

void Controls::set_gravity(const Vec3& gravity) {
  player_.change([&](Wishes& wishes) { wishes.steering.gravity = gravity; });
}

bool Controls::is_open(int inlet) const {
  const std::map<int, bool> switched = player_.wishes().steering.inlets;
  if (switched.contains(inlet)) return switched.at(inlet);
  const Inlet& given = programme().scene.inlets[inlet];
  const double time = (*shown_.readings)[shown_.reading].time;
  return time >= given.start && time < given.stop.value_or(infinity);
}

void Controls::set_open(int inlet, bool open) {
  player_.change([&](Wishes& wishes) { wishes.steering.inlets[inlet] = open; });
}

void Controls::toggle_inlets() {
  const int count = static_cast<int>(programme().scene.inlets.size());
  bool any_open = false;
  for (int inlet = 0; inlet < count; ++inlet) any_open |= is_open(inlet);
  for (int inlet = 0; inlet < count; ++inlet) set_open(inlet, !any_open);
}

void Controls::press(int key) {
  if (key == GLFW_KEY_Q || key == GLFW_KEY_ESCAPE) wants_to_quit = true;
  if (key == GLFW_KEY_SPACE) toggle_playing();
  if (key == GLFW_KEY_H) shows_panels = !shows_panels;
  if (!shown_.programme) return;
  if (key >= GLFW_KEY_1 && key <= GLFW_KEY_4) choose_style(static_cast<Style>(key - GLFW_KEY_1));
  if (key == GLFW_KEY_RIGHT || key == GLFW_KEY_LEFT) step(key == GLFW_KEY_RIGHT ? 1 : -1);
  if (key == GLFW_KEY_R) seek(0);
  if (key == GLFW_KEY_F) wants_first_view = true;
  if (key == GLFW_KEY_C) wants_screenshot = true;
  if (is_live()) press_for_world(key);
}

void Controls::press_for_world(int key) {
  const auto toggle = [this](Field field) { overlay.field = overlay.field == field ? Field::none : field; };
  if (key == GLFW_KEY_I) toggle_inlets();
  if (key == GLFW_KEY_G) {
    // A weightless scene gets the Earth's.
    Domain domain = programme().scene.domain;
    if (domain.gravity == Vec3()) domain.gravity.reset();
    set_gravity(gravity() == Vec3() ? to_vec3(Tank(domain).gravity) : Vec3());
  }
  if (key == GLFW_KEY_B) overlay.blocks = !overlay.blocks;
  if (key == GLFW_KEY_S) overlay.solids = !overlay.solids;
  if (key == GLFW_KEY_P) toggle(Field::pressure);
  if (key == GLFW_KEY_V) toggle(Field::speed);
  if (key == GLFW_KEY_N && programme().scene.solver.adaptive != Adaptive::off) toggle(Field::inventory);
}

}  // namespace upwell::viewer
