// Saving worlds, and loading them again.
#include <cstdlib>

#include "base/utf8_path.hpp"
#include "capi/worlds.hpp"
#include "upwell/checkpoint.hpp"

using namespace upwell;
using namespace upwell::capi;

#ifndef UPWELL_WITH_IO
namespace upwell {
namespace {

[[noreturn]] void refuse_checkpoints() {
  throw Failure(UPW_UNSUPPORTED, "this build has no checkpoints; configure it with -DUPWELL_BUILD_IO=ON");
}

}  // namespace

void save_checkpoint(const World& /*world*/, const std::filesystem::path& /*path*/) { refuse_checkpoints(); }
std::vector<std::byte> save_checkpoint(const World& /*world*/) { refuse_checkpoints(); }
World load_checkpoint(const std::filesystem::path& /*path*/, const WorldOptions& /*options*/) { refuse_checkpoints(); }
World load_checkpoint(std::span<const std::byte> /*bytes*/, const WorldOptions& /*options*/) { refuse_checkpoints(); }

}  // namespace upwell
#endif

upw_status upw_save_checkpoint(upw_world world, const char* path) {
  return with_world(id_of(world),
                    [&](HostedWorld& hosted) { save_checkpoint(hosted.world, utf8_path(&required(path, "path"))); });
}

upw_status upw_save_checkpoint_to_memory(upw_world world, void** bytes, size_t* size) {
  return with_world(id_of(world), [&](HostedWorld& hosted) {
    required(bytes, "bytes") = nullptr;
    required(size, "size") = 0;
    const std::vector<std::byte> saved = save_checkpoint(hosted.world);
    *bytes = std::malloc(saved.size());
    if (*bytes == nullptr) throw std::bad_alloc();
    std::ranges::copy(saved, static_cast<std::byte*>(*bytes));
    *size = saved.size();
  });
}

void upw_free(void* bytes) { std::free(bytes); }

upw_status upw_load_checkpoint(const char* path, const upw_world_def* def, upw_world* world) {
  return host_world(def, world, [&](const upw_world_def& how, const WorldOptions& options) {
    require_no_overrides(how);
    return load_checkpoint(utf8_path(&required(path, "path")), options);
  });
}

upw_status upw_load_checkpoint_from_memory(const void* bytes, size_t size, const upw_world_def* def, upw_world* world) {
  return host_world(def, world, [&](const upw_world_def& how, const WorldOptions& options) {
    require_no_overrides(how);
    return load_checkpoint(required(static_cast<const std::byte*>(bytes), size, "bytes"), options);
  });
}
