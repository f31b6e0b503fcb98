#include "render/tracer.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/packing.hpp>

#include "solver/block.hpp"
#include "solver/meshing.hpp"

namespace upwell::render {
namespace {

using vulkan::Fill;
using vulkan::reads;
using vulkan::updates;
using vulkan::writes;

/// Of clear water with a trace of what pools hold, 1/m.
constexpr Vec3 pool_absorption{1.0, 0.26, 0.1};
/// Metres. A larger scene gets clearer water by default, or it would be black.
constexpr double largest_pool = 10;
/// In the studio: high, from the left and a little from behind, so that caustics fall where the camera sees them.
constexpr dvec3 usual_sun(-0.56, 0.76, -0.33);
constexpr double tiles_along_stage = 22;
/// Photons for each pixel, and the fewest and the most.
constexpr double photon_share = 0.45;
constexpr double fewest_photons = 2e4;
constexpr double most_photons = 4e6;
/// Beside the first real sample of a pixel, its preview counts for nothing.
constexpr float preview_weight = 1e-4F;

uint style_code(const RenderOptions& options, LiquidLook look) {
  if (options.style == Style::water) return look == LiquidLook::clear ? as_water : as_painted_surface;
  if (options.style == Style::sprites) return as_sprites;
  if (options.style == Style::blobs) return as_blobs;
  if (options.shape == RenderShape::surface) return as_painted_surface;
  return options.shape == RenderShape::sphere ? as_spheres : as_cubes;
}

/// The first is the pixel's middle. The rest fill a tent around it evenly, by Roberts's sequence.
vec2 sample_offset(int sample) {
  const glm::dvec2 even =
      2.0 * glm::fract(0.5 + static_cast<double>(sample) * glm::dvec2(0.7548776662, 0.5698402910)) - 1.0;
  return 0.5 + 0.9 * glm::sign(even) * (1.0 - glm::sqrt(1.0 - glm::abs(even)));
}

}  // namespace

Tracer::Tracer(std::shared_ptr<Gpu> gpu, const Scene& scene)
    : studio_(scene),
      workshop_(std::move(gpu)),
      subject_(workshop_.gpu(), scene, studio_),
      mesh_spacing_(static_cast<float>(studio_.tank().cell / studio_.scale() * block_side /
                                       nodes_per_block(scene.surface.detail))),
      look_(scene.material.look) {
  Setting& setting = workshop_.setting;
  setting.to_studio = studio_.turn() / studio_.scale();
  setting.world_origin = studio_.world_origin();
  setting.cell = static_cast<float>(studio_.tank().cell / studio_.scale());
  setting.tile = 1 / tiles_along_stage;
  setting.absorption = to_glm(scene.material.absorption.value_or(pool_absorption)) *
                       std::min(studio_.scale(), scene.material.absorption ? infinity : largest_pool);
  setting.refractive_index = static_cast<float>(scene.material.refractive_index);
  setting.paint = glm::convertSRGBToLinear(vec3(to_glm(scene.material.color)));
}

int Tracer::wanted_samples(const RenderOptions& options) const {
  return options.samples.value_or(workshop_.gpu().description().kind == "software" ? 1 : 16);
}

void Tracer::show(Moment moment, const RenderOptions& options, double pixels) {
  Setting& setting = workshop_.setting;
  setting.sun = glm::normalize(options.sun ? studio_.turn() * to_glm(*options.sun) : usual_sun);
  setting.top_speed = static_cast<float>(options.max_speed.value_or(studio_.likely_speed()));
  setting.finish = options.style == Style::water ? static_cast<uint>(look_) : finish_by_speed;
  subject_.style = style_code(options, look_);
  whitewater_ = std::move(moment.whitewater);
  subject_.liquid = std::move(moment.liquid);
  if (subject_.style == as_blobs) {
    subject_.spheres.update(workshop_.gpu(), subject_.liquid.positions, subject_.liquid.vertex_count,
                            studio_.tank().world_bounds());
    setting.first_leaf = subject_.spheres.first_leaf();
  }
  const double top = std::max(subject_.bins.build(subject_.liquid, subject_.style, mesh_spacing_, workshop_),
                              subject_.props.place(moment.poses, workshop_));
  // Photons start at the same height in every frame unless something rises above it, so they round alike.
  setting.ceiling = static_cast<float>(std::min(std::ceil(top + 0.25), 8.0));
  sunlight_.cast(studio_, subject_, std::clamp(photon_share * pixels, fewest_photons, most_photons), workshop_);
  passes_ = 0;
}

void Tracer::aim(const Viewpoint& viewpoint, const ivec2& size, int stride) {
  workshop_.setting.lens = lens_of(studio_, viewpoint, size);
  workshop_.gpu().reserve<vec4>(film_, std::size_t{1} * size.x * size.y);
  workshop_.gpu().reserve<uint>(pixels_, std::size_t{1} * size.x * size.y);
  stride_ = stride;
  passes_ = 0;
}

Pass Tracer::next_pass() const {
  if (passes_ < previews()) return {stride_, ivec2(0), vec2(static_cast<float>(stride_) / 2), preview_weight};
  const int turn = (passes_ - previews() + 1) % (stride_ * stride_);
  // Diagonals, so that no row or column is left waiting. The pixel that holds the preview comes last.
  return {stride_, ivec2(turn, turn + turn / stride_) % stride_, sample_offset(samples()), 1};
}

void Tracer::draw_sprites(Recorder& to, int stride) {
  Lens& lens = workshop_.setting.sprite_lens = workshop_.setting.lens;
  lens.size = (lens.size + stride - 1) / stride;
  lens.across *= stride;
  lens.down *= stride;
  for (Buffer& depths : depths_) workshop_.gpu().reserve<vec2>(depths, std::size_t{1} * lens.size.x * lens.size.y);
  const vulkan::DeviceLiquid& liquid = subject_.liquid;
  to.add(Fill{depths_[0]});
  to.dispatch(kernel("splat_sprites"), groups_for(liquid.vertex_count), workshop_.shared(), reads(liquid.positions),
              updates(depths_[0]), liquid.vertex_count);
  for (uint pass = 0; pass < 6; ++pass) {
    to.dispatch(kernel("smooth_sprites"), groups_for(lens.size), workshop_.shared(), reads(depths_[pass % 2]),
                writes(depths_[1 - pass % 2]), pass);
  }
}

void Tracer::draw_veil(Recorder& to) {
  const ivec2 size = workshop_.setting.lens.size;
  const auto count = static_cast<uint>(whitewater_.bytes / sizeof(vec4));
  workshop_.gpu().reserve<glm::uvec4>(veil_, std::size_t{1} * size.x * size.y);
  to.add(Fill{veil_});
  subject_.trace(to, workshop_, subject_.either("splat_whitewater", "splat_whitewater_at_particles"), groups_for(count),
                 reads(whitewater_), updates(veil_), count);
}

void Tracer::refine() {
  Recorder to = workshop_.begin("trace_picture");
  if (passes_ == 0) to.add(Fill{film_});
  if (passes_ == 0 && whitewater_.bytes > 0) draw_veil(to);
  if (subject_.style == as_sprites && passes_ <= previews()) draw_sprites(to, passes_ < previews() ? stride_ : 1);
  subject_.trace(to, workshop_, subject_.either("trace_picture", "trace_picture_at_particles"),
                 groups_for((workshop_.setting.lens.size + stride_ - 1) / stride_), reads(sunlight_.light),
                 reads(sunlight_.floor_light), reads(depths_[0]), updates(film_), next_pass());
  workshop_.run(to);
  ++passes_;
}

const Buffer& Tracer::develop(bool blue_first) {
  const ivec2 size = workshop_.setting.lens.size;
  Recorder to = workshop_.begin("develop_picture");
  // A preview is too coarse to gain by it.
  const bool jagged = samples() == 1;
  if (jagged) workshop_.gpu().reserve<uint>(jagged_pixels_, std::size_t{1} * size.x * size.y);
  to.dispatch(kernel("develop_picture", (samples() == 0 ? with_preview : 0) | (whitewater_.bytes > 0 ? with_veil : 0)),
              groups_for(size), reads(film_), reads(veil_), writes(jagged ? jagged_pixels_ : pixels_), size, stride_,
              blue_first ? 1U : 0U);
  if (jagged) to.dispatch(kernel("soften_edges"), groups_for(size), reads(jagged_pixels_), writes(pixels_), size);

  workshop_.run(to);
  return pixels_;
}

Picture Tracer::picture() {
  const ivec2 size = workshop_.setting.lens.size;
  return {size.x, size.y, workshop_.gpu().download<std::uint8_t>(develop(false), std::size_t{4} * size.x * size.y)};
}

std::vector<vec3> Tracer::radiance() {
  const ivec2 size = workshop_.setting.lens.size;
  const std::vector<vec4> sums = workshop_.gpu().download<vec4>(film_, std::size_t{1} * size.x * size.y);
  std::vector<vec3> means(sums.size());
  std::ranges::transform(sums, means.begin(), [](const vec4& sum) { return vec3(sum) / sum.a; });
  return means;
}

std::vector<vec3> Tracer::floor_light() {
  const ivec3 size = workshop_.setting.grids[floor_grids].size;
  const auto halves = workshop_.gpu().download<glm::uvec2>(sunlight_.floor_light, std::size_t{1} * size.x * size.z);
  std::vector<vec3> light(halves.size());
  std::ranges::transform(halves, light.begin(), [](const glm::uvec2& node) {
    return vec3(glm::unpackHalf2x16(node.x), glm::unpackHalf2x16(node.y).x);
  });
  return light;
}

}  // namespace upwell::render
