#include "vulkan/inventory.hpp"

#include "vulkan/stages.hpp"

namespace upwell::vulkan {
namespace {

Place each_coarse_block(const State& s) { return s.launch(launch_blocks + 1); }
uint band_variant(const State& s) { return s.features & with_band; }

/// Dispatches a kernel that includes flows.glsl, and changes `changed` alone of what that needs.
template <class... More>
void dispatch_on_flows(Recorder& to, const State& s, const char* kernel, std::initializer_list<const Buffer*> changed,
                       const More&... more) {
  const auto use = [&changed](const Buffer& buffer) {
    return std::ranges::find(changed, &buffer) != changed.end() ? updates(buffer) : reads(buffer);
  };
  to.dispatch({kernel, band_variant(s)}, each_coarse_block(s), reads(s.control), reads(s.blocks), use(s.stocks),
              use(s.motions), use(s.coarse_faces), use(s.limits), use(s.transfers), more...);
}

void close_accounts(Recorder& to, const State& s, uint form) {
  to.dispatch({"close_accounts", form}, s.launch(launch_one), updates(s.control), updates(s.accounts));
}

void take_deposits(Recorder& to, const State& s, uint form) {
  to.dispatch({"take_deposits", form}, each_coarse_block(s), reads(s.control), reads(s.blocks), updates(s.hand_overs),
              updates(s.stocks), updates(s.accounts));
  close_accounts(to, s, form);
}

void absorb(Recorder& to, const State& s, uint cells, uint exchange) {
  const Buffer& links = s.order;
  for (const uint form : {list_particles, take_particles}) {
    to.dispatch({"absorb_particles", form | cells}, s.launch(launch_particles), reads(s.control), reads(s.blocks),
                reads(s.table), reads(s.particles), reads(s.stocks), updates(s.tickets), updates(links),
                updates(s.hand_overs), updates(s.vacant));
  }
  take_deposits(to, s, exchange);
}

double volume_of(const Tally& parts) {
  return static_cast<double>(static_cast<std::int64_t>(std::uint64_t{parts.high} << 32 | parts.low)) / volume_parts;
}

/// Gives each of the inventory's blocks a field's values, as its `member`.
template <class Saved, class Values>
void download_field(Gpu& gpu, const Buffer& field, Values Saved::*member, std::vector<Saved>& copies) {
  const std::vector<Values> values = gpu.download<Values>(field, copies.size(), 1);
  for (std::size_t i = 0; i < copies.size(); ++i) copies[i].*member = values[i];
}

template <class Saved>
std::vector<Saved> coarse_blocks(Gpu& gpu, const State& state, const Control& report) {
  if (!state.has(with_inventory)) return {};
  const uint first = report.levels[1].first_slot;
  std::vector<Saved> copies(report.levels[2].first_slot - first);
  const std::vector<Block> blocks = gpu.download<Block>(state.blocks, copies.size(), first);
  for (std::size_t i = 0; i < copies.size(); ++i) copies[i].block = blocks[i].at;
  return copies;
}

}  // namespace

void choose_owners(Recorder& to, const State& s) {
  to.dispatch({"find_air"}, each_coarse_block(s), reads(s.control), reads(s.blocks), reads(s.surface_distance),
              reads(s.stocks), writes(s.hand_overs));
  to.dispatch({"choose_owners", s.features & (with_meshes | with_formulas)}, each_coarse_block(s), reads(s.control),
              reads(s.blocks), reads(s.shapes), reads(s.stocks), reads(s.motions), updates(s.hand_overs));
}

void move_inventory(Recorder& to, const State& s) {
  const Buffer& shift = s.solved_velocity;
  to.dispatch({"gather_faces", band_variant(s)}, each_coarse_block(s), reads(s.control), reads(s.blocks),
              reads(s.stocks), reads(s.wet_fraction), reads(s.velocity), reads(s.new_velocity), reads(shift),
              updates(s.coarse_faces));
  dispatch_on_flows(to, s, "accelerate_inventory", {&s.stocks, &s.motions, &s.limits}, updates(s.accounts));
  close_accounts(to, s, of_gains);
  dispatch_on_flows(to, s, "find_transfers", {&s.transfers});
  dispatch_on_flows(to, s, "apply_transfers", {&s.stocks}, updates(s.hand_overs));
}

void feed_inventory(Recorder& to, const State& s) {
  if (s.has(with_drains)) {
    to.dispatch({"deposit_drained"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.order),
                reads(s.tickets), reads(s.particles), updates(s.hand_overs));
    take_deposits(to, s, of_first_exchange);
  } else {
    close_accounts(to, s, of_first_exchange);
  }
}

void absorb_particles(Recorder& to, const State& s) { absorb(to, s, 0, of_first_exchange); }

void release_particles(Recorder& to, const State& s) {
  dispatch_on_flows(to, s, "count_releases", {}, updates(s.hand_overs), writes(s.release_starts));
  to.dispatch({"plan_releases"}, s.launch(launch_one), updates(s.control), updates(s.release_starts),
              s.particle_places);
  const uint words = scan_vacancies(to, s);
  dispatch_on_flows(to, s, "release_particles", {&s.stocks}, reads(s.hand_overs), reads(s.release_starts),
                    reads(s.vacancy_starts), reads(s.vacant), writes(s.particles), writes(s.tickets),
                    updates(s.accounts), words);
  to.dispatch({"settle_releases"}, s.launch(launch_releases), reads(s.control), reads(s.tickets), updates(s.vacant));
  close_accounts(to, s, of_second_exchange);
}

void take_cells(Recorder& to, const State& s) { absorb(to, s, in_new_cells, of_third_exchange); }

void inventory_to_grid(Recorder& to, const State& s) {
  to.dispatch({"find_motions"}, each_coarse_block(s), reads(s.control), reads(s.blocks), reads(s.stocks),
              reads(s.weight), reads(s.velocity), writes(s.motions));
  to.dispatch({"inventory_to_grid"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.motions),
              updates(s.weight), updates(s.velocity), updates(s.density));
}

void tally_inventory(Recorder& to, const State& s) {
  to.dispatch({"tally_inventory", band_variant(s)}, each_coarse_block(s), reads(s.control), reads(s.blocks),
              reads(s.stocks), reads(s.motions), updates(s.accounts));
  close_accounts(to, s, of_totals);
}

void store_inventory(Recorder& to, const State& s) {
  to.dispatch({"store_inventory", s.features & with_merged}, each_coarse_block(s), updates(s.control), reads(s.blocks),
              reads(s.stocks), writes(s.kept_stocks), writes(s.kept_coarse_keys));
}

void keep_inventory(Recorder& to, const State& s) {
  to.dispatch({"keep_inventory"}, s.launch(launch_kept), updates(s.control), reads(s.kept_stocks),
              reads(s.kept_coarse_keys), updates(s.table), updates(s.buckets));
}

void fetch_inventory(Recorder& to, const State& s, const Buffer& births) {
  to.dispatch({"fetch_inventory"}, each_coarse_block(s), updates(s.control), reads(s.blocks), reads(s.kept_stocks),
              writes(s.stocks), writes(s.hand_overs));
  if (s.has(with_band) || !s.has(with_inlets)) return;
  to.dispatch({"deposit_births"}, s.launch(launch_births), reads(s.control), reads(s.blocks), reads(s.table),
              reads(births), updates(s.hand_overs));
  take_deposits(to, s, of_second_exchange);
}

void assemble_merged(Recorder& to, const State& s) {
  to.dispatch({"close_merged_faces"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.stocks),
              updates(s.wet_fraction), updates(s.matrix));
  to.dispatch({"assemble_merged"}, each_coarse_block(s), reads(s.control), reads(s.blocks), reads(s.stocks),
              writes(s.merged_rows));
}

InventoryReport report_of(const InventoryAccounts& accounts) {
  const double max_speed = std::sqrt(accounts.max_squared_speed);
  // A tally cannot hold what is not finite.
  const double stir = std::isfinite(max_speed) ? accounts.stir : max_speed;
  glm::dvec4 exchanged(0);
  for (uint i = 0; i <= of_third_exchange; ++i)
    exchanged += glm::dvec4(accounts.exchanged[i], volume_of(accounts.exchanged_volume[i]));
  return {.totals = {{accounts.momentum, volume_of(accounts.volume)},
                     stir,
                     accounts.squared_speeds,
                     max_speed,
                     accounts.peak_fill},
          .gained = accounts.gained,
          .exchanged = exchanged,
          .limited_donors = accounts.limited_donors};
}

std::vector<SavedStocks> download_stocks(Gpu& gpu, const State& state, const Control& report) {
  auto blocks = coarse_blocks<SavedStocks>(gpu, state, report);
  if (!blocks.empty()) download_field(gpu, state.stocks, &SavedStocks::cells, blocks);
  return blocks;
}

std::vector<InventoryFlows> download_flows(Gpu& gpu, const State& state, const Control& report) {
  auto blocks = coarse_blocks<InventoryFlows>(gpu, state, report);
  if (blocks.empty()) return blocks;
  download_field(gpu, state.coarse_faces, &InventoryFlows::faces, blocks);
  download_field(gpu, state.limits, &InventoryFlows::limits, blocks);
  download_field(gpu, state.transfers, &InventoryFlows::transfers, blocks);
  return blocks;
}

}  // namespace upwell::vulkan
