// The parts of `Controls` that are drawn. Text from a scene is never a format or a label, where "%" and "##" would
// count.
#include <fmt/format.h>
#include <imgui.h>

#include "scene/messages.hpp"
#include "scene/words.hpp"
#include "viewer/controls.hpp"
#include "viewer/plots.hpp"

namespace upwell::viewer {
namespace {

constexpr float panel_width = 305;

void draw_scale(const std::string& top) {
  constexpr int steps = 24;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 step(5, ImGui::GetTextLineHeight());
  for (int i = 0; i < steps; ++i) {
    const float left = corner.x + step.x * static_cast<float>(i);
    ImGui::GetWindowDrawList()->AddRectFilled({left, corner.y}, {left + step.x, corner.y + step.y},
                                              color_on_scale(static_cast<float>(i) / (steps - 1)));
  }
  ImGui::Dummy({step.x * steps, step.y});
  ImGui::SameLine();
  ImGui::TextUnformatted(("0 to " + top).c_str());
}

template <class Enum>
void draw_choices(std::span<const char* const> labels, Enum& value, const auto& is_possible) {
  for (int i = 0; const char* label : labels) {
    const auto choice = static_cast<Enum>(i);
    if (i++ > 0) ImGui::SameLine();
    ImGui::BeginDisabled(!is_possible(choice));
    if (ImGui::RadioButton(label, value == choice)) value = choice;
    ImGui::EndDisabled();
  }
}

}  // namespace

void Controls::draw_transport() {
  if (ImGui::Button(player_.wishes().playing ? "Pause###play" : "Play ###play")) toggle_playing();
  ImGui::SameLine();
  if (ImGui::Button("Step")) step(1);
  ImGui::SameLine();
  if (ImGui::Button("Reset")) seek(0);
  ImGui::SameLine();
  wants_screenshot |= ImGui::Button("Screenshot");
  if (const std::optional<int> last = programme().last_frame) {
    int frame = player_.wishes().seek.value_or(shown_.frame);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderInt("##frame", &frame, 0, *last, "frame %d")) {
      step(0);
      seek(frame);
    }
  }
  ImGui::TextWrapped("%.3f s, %s", (*shown_.readings)[shown_.reading].time, programme().origin.c_str());
}

void Controls::draw_style() {
  Style style = render.style;
  draw_choices(words_for(style), style, [this](Style choice) { return choice == Style::mesh || can_draw({choice}); });
  if (style != render.style) choose_style(style);
  if (style == Style::mesh) {
    draw_choices(std::array{"surface", "sphere", "cube"}, render.shape,
                 [this](RenderShape shape) { return can_draw({.style = Style::mesh, .shape = shape}); });
  }
  if (!programme().parts.particles) ImGui::TextDisabled("This bake has no particles.");
  if (!programme().parts.surface) ImGui::TextDisabled("This bake has no surface.");
}

void Controls::draw_steering() {
  vec3 pull = to_glm(gravity());
  if (ImGui::DragFloat3("gravity", &pull.x, 0.05F, -1000, 1000, "%.2f", ImGuiSliderFlags_AlwaysClamp))
    set_gravity(to_vec3(pull));
  const std::vector<Inlet>& inlets = programme().scene.inlets;
  for (int i = 0; i < std::ssize(inlets); ++i) {
    bool open = is_open(i);
    if (ImGui::Checkbox(fmt::format("##inlet{}", i).c_str(), &open)) set_open(i, open);
    ImGui::SameLine();
    ImGui::TextUnformatted((inlets[i].name.empty() ? item_key("inlet", i) : "inlet " + inlets[i].name).c_str());
  }
}

void Controls::draw_overlays(double top_value) {
  ImGui::Checkbox("blocks", &overlay.blocks);
  ImGui::SameLine();
  ImGui::Checkbox("solids on the grid", &overlay.solids);
  const auto always = [](auto /*choice*/) { return true; };
  draw_choices(std::array{"no slice", "pressure", "speed"}, overlay.field, always);
  const bool has_inventory = programme().scene.solver.adaptive != Adaptive::off;
  if (has_inventory && ImGui::RadioButton("inventory", overlay.field == OverlayOptions::Field::inventory))
    overlay.field = OverlayOptions::Field::inventory;
  if (overlay.field == OverlayOptions::Field::none) return;
  draw_choices(std::array{"x", "y", "z"}, overlay.axis, always);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderFloat("##place", &overlay.place, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
  draw_scale(fmt::format("{:g} {}", top_value, overlay.field == OverlayOptions::Field::pressure ? "Pa" : "m/s"));
}

void Controls::draw(double top_value) {
  ImGui::SetNextWindowPos({8, 8}, ImGuiCond_FirstUseEver);
  ImGui::SetNextWindowSizeConstraints({panel_width, 0},
                                      {panel_width, std::max(ImGui::GetIO().DisplaySize.y - 16, 40.0F)});
  ImGui::SetNextWindowBgAlpha(0.8F);
  if (ImGui::Begin("Upwell", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
    draw_transport();
    draw_style();
    if (is_live()) {
      ImGui::Separator();
      draw_steering();
      ImGui::Separator();
      draw_overlays(top_value);
    }
    if (shown_.capped_solves > 0)
      ImGui::TextWrapped("%s", fmt::format("{} solves were capped.", shown_.capped_solves).c_str());
    if (!programme().warnings.empty() && ImGui::CollapsingHeader("Warnings", ImGuiTreeNodeFlags_DefaultOpen)) {
      for (const std::string& warning : programme().warnings) ImGui::TextWrapped("%s", warning.c_str());
    }
    if (ImGui::CollapsingHeader("Plots", ImGuiTreeNodeFlags_DefaultOpen)) draw_plots(*shown_.readings, shown_.reading);
    if (ImGui::CollapsingHeader("Keys")) {
      ImGui::TextUnformatted(
          "left drag    orbit\nleft click   pick a particle\nmiddle drag  pan, or Shift + left\nwheel        "
          "zoom\nright drag   move a solid\n"
          "Space        pause\narrows       step\nR  reset     F  first view\n1 to 4       style\n"
          "I  inlets    G  gravity\nB  blocks    S  solids\nP  pressure  V  speed\nN  inventory\nC  screenshot\nH  "
          "hide this Q  "
          "quit");
    }
  }
  ImGui::End();
}

}  // namespace upwell::viewer
