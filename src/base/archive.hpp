#pragma once

#include <functional>
#include <optional>
#include <span>

#include "base/tree.hpp"
#include "geometry/rigid.hpp"
#include "upwell/error.hpp"

namespace upwell {

/// Saved data that no Upwell has written. Its message says what is wrong, and leaves naming the file to others.
class Damage : public InputError {
 public:
  using InputError::InputError;
};

struct SavedState {
  Tree tree;
  /// The tree holds their places.
  std::vector<Mesh> meshes;
};

/// A place in a `SavedState` that values are copied into or out of, so that one function a type says how it is saved
/// and how it is loaded: its member `archive(Archive&)`, or `archive(Archive&, T&)` in this namespace.
///
/// The names are the checkpoint's format. A value whose name is missing stays as it is, so a new one only needs a
/// default that gives the behaviour from before it. A value of the wrong kind or size is `Damage`.
class Archive {
 public:
  static Archive saving(SavedState& state) { return {&state.tree, state.meshes, false, ""}; }
  static Archive loading(SavedState& state) { return {&state.tree, state.meshes, true, ""}; }

  bool is_loading() const { return loading_; }
  /// While loading: whether anything was saved here.
  bool exists() const { return tree_ != nullptr; }
  void require(bool holds) const;

  Archive operator[](const std::string& name);

  template <class T>
  void operator()(const std::string& name, T& value) {
    (*this)[name].copy(value);
  }

  /// An enumerator, by its word.
  template <class Enum>
  void choice(Enum& value, std::span<const char* const> words) {
    value = static_cast<Enum>(choose(static_cast<std::size_t>(value), words));
  }

  /// A variant's alternative is saved under a name of its own.
  template <class T, class Variant>
  void alternative(const std::string& name, Variant& variant, const T& blank) {
    if (loading_ && (*this)[name].exists()) variant = blank;
    if (T* held = std::get_if<T>(&variant)) (*this)(name, *held);
  }

  /// A list whose length the scene decides.
  void each(std::size_t count, const std::function<void(Archive& item, int index)>& copy_item);
  template <class Items>
  void each(Items& items) {
    each(items.size(), [&items](Archive& item, int index) { item.copy(items[index]); });
  }

  /// A list of any length.
  template <class T, class CopyItem>
  void list(std::vector<T>& items, const CopyItem& copy_item) {
    if (loading_ && exists()) items.resize(as<Tree::List>().size());
    each(items.size(), [&](Archive& item, int index) { copy_item(item, items[index]); });
  }

  template <class T, class CopyValue>
  void optional(std::optional<T>& value, const CopyValue& copy_value) {
    if (loading_ && exists()) value = tree_->value.index() == 0 ? std::nullopt : std::optional(T());
    if (value) copy_value(*value);
  }

  /// The entry of a map, which it may not have.
  template <class Map>
  void entry(const std::string& name, Map& map, const typename Map::key_type& key) {
    if (loading_ ? (*this)[name].exists() : map.contains(key)) (*this)(name, map[key]);
  }

  /// A row of so many numbers.
  template <class... T>
  void row(T&... values) {
    Tree::Numbers numbers{static_cast<double>(values)...};
    copy_as(numbers);
    require(numbers.size() == sizeof...(T));
    auto next = numbers.begin();
    ((values = narrowed<T>(*next++)), ...);
  }

  template <class T>
  void copy(T& value) {
    if (!exists()) return;
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
      copy_as(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      auto number = static_cast<double>(value);
      copy_as(number);
      value = narrowed<T>(number);
    } else if constexpr (requires { value.archive(*this); }) {
      value.archive(*this);
    } else {
      archive(*this, value);
    }
  }
  template <class T>
  void copy(std::optional<T>& value) {
    optional(value, [this](T& held) { copy(held); });
  }
  template <class T>
  void copy(std::vector<T>& values) {
    if constexpr (std::is_arithmetic_v<T>) {
      Tree::Numbers numbers(values.begin(), values.end());
      copy_as(numbers);
      values.clear();
      for (const double number : numbers) values.push_back(narrowed<T>(number));
    } else {
      list(values, [](Archive& item, T& value) { item.copy(value); });
    }
  }
  template <class T, std::size_t Size>
  void copy(std::array<T, Size>& values) {
    if constexpr (std::is_arithmetic_v<T>) {
      std::apply([this](auto&... numbers) { this->row(numbers...); }, values);
    } else {
      each(values);
    }
  }
  template <class T>
  void copy(glm::vec<3, T>& v) {
    row(v.x, v.y, v.z);
  }
  void copy(Vec3& v) { row(v.x, v.y, v.z); }
  void copy(Quaternion& q) { row(q.x, q.y, q.z, q.w); }
  void copy(Rigid& pose);
  void copy(std::map<std::string, double>& values);
  void copy(Mesh& mesh);

 private:
  Archive(Tree* tree, std::vector<Mesh>& meshes, bool loading, std::string key)
      : tree_(tree), meshes_(meshes), loading_(loading), key_(std::move(key)) {}

  template <class Kind>
  Kind& as() {
    if (!loading_ && !std::holds_alternative<Kind>(tree_->value)) tree_->value = Kind();
    require(std::holds_alternative<Kind>(tree_->value));
    return std::get<Kind>(tree_->value);
  }
  template <class Kind>
  void copy_as(Kind& value) {
    if (!loading_) as<Kind>() = value;
    if (loading_ && exists()) value = as<Kind>();
  }
  template <class T>
  T narrowed(double number) const {
    using Range = std::numeric_limits<T>;
    if constexpr (std::is_integral_v<T>)
      require(number >= static_cast<double>(Range::min()) && number < std::ldexp(1.0, Range::digits));
    return static_cast<T>(number);
  }
  std::size_t choose(std::size_t place, std::span<const char* const> words);

  /// Null while loading what was not saved.
  Tree* tree_;
  std::vector<Mesh>& meshes_;
  bool loading_;
  /// Such as "roster.scene.solid[2]".
  std::string key_;
};

}  // namespace upwell
