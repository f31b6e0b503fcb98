#pragma once

#include <optional>

#include "upwell/host.hpp"
#include "upwell/scene.hpp"

namespace upwell {

class Archive;

/// The lists whose items have ids, in the order of `ItemId`.
enum class List { solids, inlets, drains, force_fields };
inline constexpr std::size_t list_count = std::variant_size_v<ItemId>;

/// An item, by its place in its list.
struct ItemRef {
  List list = List::solids;
  int place = 0;

  friend auto operator<=>(const ItemRef&, const ItemRef&) = default;
};

/// As scene files and messages call an item of the list.
const char* name_of(List list);

/// A scene whose items come and go, and the ids that stay with them meanwhile.
class Roster {
 public:
  explicit Roster(Scene first = {});

  /// These do not validate.
  SolidId add(Solid solid) { return SolidId{append(List::solids, scene.solids, std::move(solid))}; }
  InletId add(Inlet inlet) { return InletId{append(List::inlets, scene.inlets, std::move(inlet))}; }
  DrainId add(Drain drain) { return DrainId{append(List::drains, scene.drains, std::move(drain))}; }
  ForceFieldId add(ForceField field) {
    return ForceFieldId{append(List::force_fields, scene.force_fields, std::move(field))};
  }
  /// With all that refers to it.
  void remove(ItemRef item);
  /// Gives the items without a name the one that `add` would have.
  void name_items();
  /// Gives out none of the ids that `later` has.
  void skip_ids_of(const Roster& later) { next_ids_ = later.next_ids_; }

  std::optional<ItemRef> find(ItemId id) const;
  /// Throws an `InputError` if there is none.
  ItemRef at(ItemId id) const;
  std::optional<std::uint32_t> id_named(List list, const std::string& name) const;

  /// Calls `visit(item, earlier_item)` for each item that `earlier` has too.
  template <class Visit>
  void for_each_kept(const Roster& earlier, const Visit& visit) const {
    for (std::size_t list = 0; list < list_count; ++list) {
      for (int place = 0; place < std::ssize(ids_[list]); ++place) {
        if (const auto found = earlier.find(static_cast<List>(list), ids_[list][place]))
          visit(ItemRef{found->list, place}, *found);
      }
    }
  }

  void archive(Archive& state);

  /// Drains may be appended to it that have no id.
  Scene scene;

 private:
  static std::string default_name(List list, std::uint32_t id) { return name_of(list) + ("#" + std::to_string(id)); }
  template <class Item>
  std::uint32_t append(List list, std::vector<Item>& items, Item item) {
    const std::uint32_t id = next_ids_[static_cast<int>(list)]++;
    if (item.name.empty()) item.name = default_name(list, id);
    items.push_back(std::move(item));
    ids_[static_cast<int>(list)].push_back(id);
    return id;
  }
  std::optional<ItemRef> find(List list, std::uint32_t id) const;

  /// In rising order.
  std::array<std::vector<std::uint32_t>, list_count> ids_;
  std::array<std::uint32_t, list_count> next_ids_{};
};

}  // namespace upwell
