#include "scene/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "scene/scene_archive.hpp"
#include "upwell/error.hpp"

namespace upwell {
namespace {

/// Calls `visit(list, items)` for each list.
template <class AnyScene, class Visit>
void for_each_list(AnyScene& scene, const Visit& visit) {
  visit(List::solids, scene.solids);
  visit(List::inlets, scene.inlets);
  visit(List::drains, scene.drains);
  visit(List::force_fields, scene.force_fields);
}

std::uint32_t number_of(ItemId id) {
  return std::visit([](auto typed) { return static_cast<std::uint32_t>(typed); }, id);
}

/// The names of a solid and of all below it.
std::set<std::string> family_of(const Scene& scene, int solid) {
  std::set<std::string> names{scene.solids[solid].name};
  names.erase("");
  for (std::size_t known = 0; known < names.size();) {
    known = names.size();
    for (const Solid& other : scene.solids) {
      if (names.contains(other.parent) && !other.name.empty()) names.insert(other.name);
    }
  }
  return names;
}

}  // namespace

const char* name_of(List list) {
  constexpr std::array names{"solid", "inlet", "drain", "force_field"};
  return names[static_cast<int>(list)];
}

Roster::Roster(Scene first) : scene(std::move(first)) {
  for_each_list(scene, [this](List list, const auto& items) {
    std::vector<std::uint32_t>& ids = ids_[static_cast<int>(list)];
    ids.resize(next_ids_[static_cast<int>(list)] = items.size());
    std::iota(ids.begin(), ids.end(), 0);
  });
}

void Roster::remove(ItemRef item) {
  const std::set<std::string> family =
      item.list == List::solids ? family_of(scene, item.place) : std::set<std::string>();
  const auto is_carried = [&family](const auto& other) { return family.contains(other.parent); };
  for_each_list(scene, [&](List list, auto& items) {
    std::vector<std::uint32_t>& ids = ids_[static_cast<int>(list)];
    for (auto place = static_cast<int>(items.size()) - 1; place >= 0; --place) {
      if (ItemRef{list, place} != item && !is_carried(items[place])) continue;
      items.erase(items.begin() + place);
      ids.erase(ids.begin() + place);
    }
  });
  std::erase_if(scene.liquids, is_carried);
  std::erase_if(scene.probes, is_carried);
  std::erase_if(scene.springs, [&](const Spring& spring) {
    return is_carried(spring) || std::ranges::any_of(spring.between, [&](const SpringEnd& end) {
             return std::holds_alternative<std::string>(end) && family.contains(std::get<std::string>(end));
           });
  });
  // They name items by their places.
  scene.sources.clear();
}

std::optional<ItemRef> Roster::find(List list, std::uint32_t id) const {
  const std::vector<std::uint32_t>& ids = ids_[static_cast<int>(list)];
  const auto found = std::lower_bound(ids.begin(), ids.end(), id);
  if (found == ids.end() || *found != id) return std::nullopt;
  return ItemRef{list, static_cast<int>(found - ids.begin())};
}

void Roster::name_items() {
  for_each_list(scene, [this](List list, auto& items) {
    const std::vector<std::uint32_t>& ids = ids_[static_cast<int>(list)];
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (items[i].name.empty()) items[i].name = default_name(list, ids[i]);
    }
  });
}

std::optional<ItemRef> Roster::find(ItemId id) const { return find(static_cast<List>(id.index()), number_of(id)); }

ItemRef Roster::at(ItemId id) const {
  if (const std::optional<ItemRef> item = find(id)) return *item;
  throw InputError(fmt::format("there is no {} with the id {}{}", name_of(static_cast<List>(id.index())), number_of(id),
                               number_of(id) < next_ids_[id.index()] ? " any more" : ""));
}

std::optional<std::uint32_t> Roster::id_named(List list, const std::string& name) const {
  std::optional<std::uint32_t> id;
  for_each_list(scene, [&](List other, const auto& items) {
    for (std::size_t i = 0; other == list && !name.empty() && i < items.size(); ++i) {
      if (items[i].name == name) id = ids_[static_cast<int>(list)][i];
    }
  });
  return id;
}

void Roster::archive(Archive& state) {
  state("scene", scene);
  for_each_list(scene, [&](List list, const auto& items) {
    std::vector<std::uint32_t>& ids = ids_[static_cast<int>(list)];
    Archive saved = state[name_of(list)];
    saved("ids", ids);
    saved("next_id", next_ids_[static_cast<int>(list)]);
    saved.require(ids.size() == items.size() && std::ranges::is_sorted(ids));
  });
}

}  // namespace upwell
