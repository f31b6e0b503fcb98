#pragma once

#include "io/scene/toml.hpp"

#include <optional>
#include <string>
#include <vector>

#include "scene/words.hpp"
#include "upwell/scene.hpp"

namespace upwell::io {

using Words = std::vector<std::string>;

/// Reads one table of a scene file into typed fields, and notes where each key stands for later messages.
class TableReader {
 public:
  /// Refuses a key that is not in `known` at once, so that a typo is not reported as a missing key.
  TableReader(toml::table& table, std::string path, const Words& known, Scene& scene);

  bool has(const std::string& key) const { return table_->contains(key); }
  /// 0 unless the key holds an array.
  std::size_t array_size(const std::string& key) const;
  bool is_number(const std::string& key) const { return (*table_)[key].is_number(); }
  bool is_text(const std::string& key) const { return (*table_)[key].is_string(); }
  bool is_table(const std::string& key) const { return (*table_)[key].is_table(); }
  bool is_list(const std::string& key) const { return (*table_)[key].is_array_of_tables(); }

  /// A table that is left out reads as empty.
  TableReader table(const std::string& key, const Words& known) const;
  std::vector<TableReader> list(const std::string& key, const Words& known) const;

  /// Leaves `field` alone if the key is left out.
  template <class T>
  void read(const std::string& key, T& field) const {
    if (has(key)) convert(key, field);
  }
  template <class T>
  void read(const std::string& key, std::optional<T>& field) const {
    if (has(key)) convert(key, field.emplace());
  }

  /// `example` is a value that would be right.
  template <class T>
  T require(const std::string& key, const std::string& example) const {
    if (!has(key)) refuse(key, "is missing; add, for example, " + key + " = " + example);
    T value{};
    convert(key, value);
    return value;
  }

  /// `names` are in the order of the enumeration.
  template <class Enum>
  void choose(const std::string& key, Enum& field) const {
    if (has(key)) field = static_cast<Enum>(choice(key, names_of<Enum>()));
  }
  template <class Enum>
  void choose(const std::string& key, std::vector<Enum>& fields) const {
    if (!has(key)) return;
    for (const std::size_t index : choices(key, names_of<Enum>())) fields.push_back(static_cast<Enum>(index));
  }

  /// Sets a string in the table itself.
  void replace(const std::string& key, const std::string& value) const { table_->insert_or_assign(key, value); }

  /// An empty key stands for the table.
  [[noreturn]] void refuse(const std::string& key, const std::string& text) const;
  /// "is 3, but must be `wanted`".
  [[noreturn]] void refuse_value(const std::string& key, const std::string& wanted) const;

 private:
  void convert(const std::string& key, double& field) const;
  void convert(const std::string& key, int& field) const;
  void convert(const std::string& key, bool& field) const;
  void convert(const std::string& key, std::string& field) const;
  void convert(const std::string& key, Vec3& field) const;
  void convert(const std::string& key, Rotation& field) const;
  void convert(const std::string& key, std::array<double, 2>& field) const;
  void convert(const std::string& key, std::array<int, 2>& field) const;
  void convert(const std::string& key, std::array<SpringEnd, 2>& field) const;
  std::vector<double> numbers(const std::string& key, std::size_t count, const std::string& wanted) const;
  template <class Enum>
  static Words names_of() {
    constexpr auto words = words_for(Enum());
    return {words.begin(), words.end()};
  }
  std::size_t choice(const std::string& key, const Words& names) const;
  std::vector<std::size_t> choices(const std::string& key, const Words& names) const;

  std::string path_of(const std::string& key) const;
  void note_source(const std::string& path, const toml::node& node) const;

  toml::table* table_;
  std::string path_;
  Scene* scene_;
};

}  // namespace upwell::io
