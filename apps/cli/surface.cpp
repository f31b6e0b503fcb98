#include "options.hpp"

namespace upwell::cli {

Command add_surface_command(CLI::App& /*app*/) { return {}; }

}  // namespace upwell::cli
