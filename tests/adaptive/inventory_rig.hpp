#pragma once

#include <map>
#include <numbers>

#include "cpu/cpu_backend.hpp"
#include "solver/seeding.hpp"
#include "solver/step.hpp"
#include "support/backends.hpp"
#include "vulkan/entry.hpp"
#include "vulkan/vulkan_backend.hpp"

namespace upwell::test {

/// The stocks that hold anything, by the keys of their coarse cells.
using StockMap = std::map<BlockKey, Stock>;

/// Either back end with an inventory, whose stages a test picks.
class InventoryRig {
 public:
  /// `change` may rewrite each cell of the inventory as it is seeded.
  InventoryRig(Scene description, BackendKind kind, const std::function<void(const ivec3&, Stock&)>& change = {},
               const vulkan::Tuning& tuning = {})
      : scene(std::move(description)), layout(std::make_shared<Layout>(scene)) {
    if (kind == BackendKind::cpu) {
      backend = std::make_unique<cpu::CpuBackend>(scene, layout);
    } else {
      backend = std::make_unique<vulkan::VulkanBackend>(vulkan::open_gpu(on_vulkan), scene, layout, tuning);
    }
    const auto restore = [&](SavedLiquid piece) {
      for (SavedStocks& stocks : piece.stocks) {
        for (int i = 0; i < block_cells && change; ++i) change(stocks.block * block_side + cell_at(i), stocks.cells[i]);
      }
      backend->restore(piece);
    };
    seed_liquids(
        scene, *layout, [this](const ivec3& block, auto particles) { backend->add_particles(block, particles); },
        restore);
    run(rebuild_stages, 0);
  }

  const StepReport& run(std::span<const Stage> stages, double dt) {
    backend->submit(stages, step_params(dt, scene.solver));
    return report = backend->collect();
  }

  /// A substep without some of its stages.
  const StepReport& run_without(std::initializer_list<Stage> skipped, double dt) {
    std::vector<Stage> stages(substep_stages.begin(), substep_stages.end());
    std::erase_if(stages, [&](Stage stage) { return std::ranges::count(skipped, stage) > 0; });
    return run(stages, dt);
  }

  StockMap stocks() const {
    StockMap all;
    for (const auto& [block, cells] : backend->snapshot_inventory()) {
      for (int i = 0; i < block_cells; ++i) {
        if (cells[i].content != vec4(0)) all[block_key(block * block_side + cell_at(i))] = cells[i];
      }
    }
    return all;
  }

  /// Of the particles and the inventory together, from the cells and not from a report.
  glm::dvec4 content() const {
    glm::dvec4 sum(0);
    for (const Float3& velocity : backend->particles().velocities) sum += glm::dvec4(to_glm(velocity), 1);
    for (const auto& [key, stock] : stocks()) sum += stock.content;
    return sum;
  }

  Scene scene;
  std::shared_ptr<const Layout> layout;
  std::unique_ptr<Backend> backend;
  StepReport report;
};

}  // namespace upwell::test
