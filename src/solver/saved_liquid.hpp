/// All that a back end carries from one substep to the next, in a form that any back end can take up.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "solver/shared.hpp"

namespace upwell {

/// Their order is a part of the state: it decides the order of sums on the CPU, and of the output everywhere.
struct SavedParticle {
  ivec3 block{0};
  /// Free places before it, in a back end that leaves particles where they are. The next births take those.
  std::uint32_t gap = 0;
  Particle particle;
};

/// It starts the next solve. Over density, m²/s².
struct SavedPressure {
  ivec3 block{0};
  std::array<float, block_cells> values{};
};

struct SavedStocks {
  ivec3 block{0};
  std::array<Stock, block_cells> cells{};
};

/// A piece of the liquid, small enough that saving needs no second copy of it all.
struct SavedLiquid {
  static constexpr std::size_t most_particles = 1 << 16;
  static constexpr std::size_t most_pressures = 1 << 11;
  static constexpr std::size_t most_stocks = 1 << 8;

  std::vector<SavedParticle> particles;
  std::vector<SavedPressure> pressures;
  std::vector<SavedStocks> stocks;
  /// The particles that the inventory has released, which numbers the next. Only the last piece has it.
  std::uint32_t released = 0;
};

using LiquidSink = std::function<void(SavedLiquid piece)>;

/// Cuts what it is given into pieces.
class LiquidCutter {
 public:
  explicit LiquidCutter(const LiquidSink& sink) : sink_(sink) {}

  void add(const SavedParticle& particle) {
    piece_.particles.reserve(SavedLiquid::most_particles);
    piece_.particles.push_back(particle);
    if (piece_.particles.size() == SavedLiquid::most_particles) flush();
  }
  void add(const ivec3& block, const float* pressure) {
    std::copy_n(pressure, block_cells, piece_.pressures.emplace_back(SavedPressure{block}).values.begin());
    if (piece_.pressures.size() == SavedLiquid::most_pressures) flush();
  }
  void add(const SavedStocks& stocks) {
    piece_.stocks.push_back(stocks);
    if (piece_.stocks.size() == SavedLiquid::most_stocks) flush();
  }
  void finish(std::uint32_t released) {
    piece_.released = released;
    flush();
  }

 private:
  void flush() { sink_(std::exchange(piece_, {})); }

  const LiquidSink& sink_;
  SavedLiquid piece_;
};

}  // namespace upwell
