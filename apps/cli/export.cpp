#include "options.hpp"

namespace upwell::cli {

Command add_export_command(CLI::App& /*app*/) { return {}; }

}  // namespace upwell::cli
