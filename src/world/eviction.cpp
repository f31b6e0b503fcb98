#include "world/eviction.hpp"

#include <queue>
#include <set>
#include <unordered_set>

namespace upwell {
namespace {

/// Up to this depth, in cells, the next substep's collision frees a particle.
constexpr float shallow_depth = shortest_stride;
/// The liquid is heaped to this slope, so that the search stays near the solid also in a lake.
constexpr double heap_slope = 0.1;

/// A search over cells, which are packed into keys as blocks are.
class Eviction {
 public:
  explicit Eviction(const GridCopy& liquid)
      : liquid_(liquid), tank_(liquid.tank()), up_(-direction_of(liquid.solids.scenery().gravity)) {}

  float solid_distance(const dvec3& point) {
    ShapeView& view = view_at(point);
    return view.nearby_count() > 0 ? view.solid_at(point - dvec3(view.home_cell)).distance : endless;
  }

  /// Goes out through the solids from these cells, until it meets liquid or has nowhere left to go.
  void find_shore(std::vector<ivec3> layer) {
    std::vector<ivec3> wet;
    std::vector<ivec3> dry;
    std::unordered_set<BlockKey> passed;
    // Two layers reach the cells beside all that was buried. Further ones are for a puddle that was buried whole.
    for (int depth = 0; !layer.empty() && (depth < 3 || (wet.empty() && dry.empty())); ++depth) {
      std::vector<ivec3> next;
      for (const ivec3& cell : layer) {
        if (!is_inside(centre_of(cell)) || !passed.insert(block_key(cell)).second) continue;
        if (solid_distance(centre_of(cell)) > 0) {
          (liquid_.is_wet(centre_of(cell)) ? wet : dry).push_back(cell);
          continue;
        }
        for (int side = 0; side < 6; ++side) next.push_back(cell + step_to(side));
      }
      layer = std::move(next);
    }
    for (const ivec3& cell : wet.empty() ? dry : wet) visit(cell, 0);
  }

  /// Up to `count` free seeds, the lowest first, that liquid can reach from the shore.
  std::vector<ivec3> find_places(std::size_t count) {
    std::vector<ivec3> places;
    while (!front_.empty() && places.size() < count) {
      const auto [rank, key, steps] = front_.top();
      front_.pop();
      const ivec3 cell = block_at(key);
      for (int i = 0; i < 8 && places.size() < count; ++i) {
        const ivec3 seed = 2 * cell + cube_corner(i);
        if (!liquid_.is_wet(seed_position(seed)) && can_reach(centre_of(cell), seed_position(seed)))
          places.push_back(seed);
      }
      for (int side = 0; side < 6; ++side) {
        const ivec3 next = cell + step_to(side);
        if (!seen_.contains(block_key(next)) && can_reach(centre_of(cell), centre_of(next))) visit(next, steps + 1);
      }
    }
    return places;
  }

 private:
  /// Off the middle, as a lookout is, so that it never lies in a sheet that is placed on the grid.
  static dvec3 centre_of(const ivec3& cell) { return dvec3(cell) + 0.5 + dvec3(lookout_offset); }
  bool is_inside(const dvec3& point) const { return tank_.inner.squared_distance(point) == 0; }

  ShapeView& view_at(const dvec3& point) {
    const ivec3 block = block_around(point, tank_);
    auto found = views_.find(block_key(block));
    if (found == views_.end()) found = views_.emplace(block_key(block), liquid_.solids.near(block, at_end)).first;
    return found->second;
  }

  bool can_reach(const dvec3& from, const dvec3& to) {
    if (!is_inside(to) || solid_distance(to) <= 0) return false;
    ShapeView& view = view_at(to);
    return view.thin_wall_on(from - dvec3(view.home_cell), to - dvec3(view.home_cell)).share > 1;
  }

  void visit(const ivec3& cell, int steps) {
    seen_.insert(block_key(cell));
    front_.emplace(glm::dot(dvec3(cell), up_) + heap_slope * steps, block_key(cell), steps);
  }

  using Entry = std::tuple<double, BlockKey, int>;

  const GridCopy& liquid_;
  const Tank& tank_;
  dvec3 up_;
  std::unordered_map<BlockKey, ShapeView> views_;
  std::unordered_set<BlockKey> seen_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front_;
};

}  // namespace

Evicted evict(const Particles& particles, const Bounds& zone, const GridCopy& liquid) {
  Eviction search(liquid);
  std::vector<Birth> moves;
  std::set<BlockKey> cells;
  for (std::size_t i = 0; i < particles.ids.size(); ++i) {
    const dvec3 point = liquid.tank().to_cells(to_glm(particles.positions[i]));
    if (zone.squared_distance(point) > 0 || search.solid_distance(point) > -shallow_depth) continue;
    moves.push_back({.velocity = to_glm(particles.velocities[i]), .id = particles.ids[i]});
    cells.insert(block_key(glm::max(ivec3(point), 0)));
  }
  std::vector<ivec3> buried_cells(cells.size());
  std::ranges::transform(cells, buried_cells.begin(), block_at);
  search.find_shore(std::move(buried_cells));

  const std::vector<ivec3> places = search.find_places(moves.size());
  std::ranges::sort(moves, {}, &Birth::id);
  const std::size_t stuck = moves.size() - places.size();
  moves.resize(places.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    moves[i].block = places[i] / (2 * block_side);
    moves[i].position = seed_position(places[i] % (2 * block_side));
  }
  return {std::move(moves), stuck};
}

}  // namespace upwell
