#pragma once

#include <string>

namespace upwell {

/// Unless `has_vdb`, throws an `InputError` that says why not. The message starts with `asker`, such
/// as "output.vdb".
void require_vdb(const std::string& asker);

}  // namespace upwell
