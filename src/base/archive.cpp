#include "base/archive.hpp"

#include <algorithm>

namespace upwell {

void Archive::require(bool holds) const {
  if (!holds) throw Damage("its value of \"" + key_ + "\" makes no sense");
}

Archive Archive::operator[](const std::string& name) {
  Tree* field = nullptr;
  if (exists() && (!loading_ || as<Tree::Fields>().contains(name))) field = &as<Tree::Fields>()[name];
  return {field, meshes_, loading_, key_.empty() ? name : key_ + "." + name};
}

void Archive::each(std::size_t count, const std::function<void(Archive&, int)>& copy_item) {
  if (!exists()) return;
  auto& items = as<Tree::List>();
  if (!loading_) items.resize(count);
  require(items.size() == count);
  for (int i = 0; i < std::ssize(items); ++i) {
    Archive item(&items[i], meshes_, loading_, key_ + "[" + std::to_string(i) + "]");
    // Nothing was saved of an item that had nothing to say.
    if (!loading_ || items[i].value.index() != 0) copy_item(item, i);
  }
}

std::size_t Archive::choose(std::size_t place, std::span<const char* const> words) {
  std::string word = words[place];
  copy_as(word);
  const auto found = std::ranges::find(words, word);
  require(found != words.end());
  return found - words.begin();
}

void Archive::copy(Rigid& pose) {
  auto& [position, rotation] = pose;
  row(position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w);
}

void Archive::copy(std::map<std::string, double>& values) {
  if (!exists()) return;
  for (const auto& [name, field] : as<Tree::Fields>()) values.try_emplace(name);
  for (auto& [name, value] : values) (*this)(name, value);
}

// Meshes that are alike get one place, so two scenes in one state have equal trees just if they are equal.
void Archive::copy(Mesh& mesh) {
  const auto is_alike = [&own = mesh.data()](const Mesh& other) {
    return &other.data() == &own || (other.data().vertices == own.vertices && other.data().triangles == own.triangles);
  };
  std::size_t place = loading_ ? meshes_.size() : std::ranges::find_if(meshes_, is_alike) - meshes_.begin();
  if (!loading_ && place == meshes_.size()) meshes_.push_back(mesh);
  copy(place);
  require(place < meshes_.size());
  if (loading_) mesh = meshes_[place];
}

}  // namespace upwell
