/// The parts of a report that plot its records. Each is HTML, and empty if there is nothing to show.
#pragma once

#include "io/report/records.hpp"

namespace upwell::io {

std::string liquid_plots(const Records& records);
std::string probe_plots(const Records& records);
std::string load_plots(const Records& records);
std::string solver_plots(const Records& records, const SolverOptions& solver);
std::string stage_bars(const Records& records);

}  // namespace upwell::io
