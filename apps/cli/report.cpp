#include "options.hpp"

namespace upwell::cli {

Command add_report_command(CLI::App& /*app*/) { return {}; }

}  // namespace upwell::cli
