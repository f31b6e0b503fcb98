/// The wording that all messages about a scene share.
#pragma once

#include <string>
#include <vector>

#include "upwell/scene.hpp"

namespace upwell {

/// "solid[2]": how `Scene::sources` and messages name an item of a list.
std::string item_key(const std::string& list, std::size_t index);

/// "pool.toml:12: solid[2].scale: text", with the place of the key or, failing that, of the table around it. An
/// item in no file, such as one that a program adds, is named instead: `"crate": solid[2].scale: text`.
std::string about(const Scene& scene, const std::string& key, const std::string& text);

/// Throws an `InputError` about this key.
[[noreturn]] void refuse(const Scene& scene, const std::string& key, const std::string& text);

/// `"a", "b" and 12 more`: as many as a message has room for.
std::string quoted_names(const std::vector<std::string>& names);

/// The probe's name, or the default for its place in the list.
std::string probe_name(const Scene& scene, std::size_t index);

}  // namespace upwell
