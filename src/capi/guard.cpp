#include "capi/guard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace upwell::capi {
namespace {

/// Of a fixed size, since there may be no memory left to report in.
thread_local std::array<char, 2048> last_error{};

upw_status keep_message(upw_status status, const char* message) {
  *fmt::format_to_n(last_error.data(), last_error.size() - 1, "{}", message).out = '\0';
  return status;
}

}  // namespace

upw_status report_exception() try { throw; } catch (const Failure& error) {
  return keep_message(error.status, error.what());
} catch (const LimitError& error) {
  return keep_message(UPW_LIMIT_REACHED, error.what());
} catch (const InputError& error) {
  return keep_message(UPW_BAD_INPUT, error.what());
} catch (const OutputError& error) {
  return keep_message(UPW_CANNOT_WRITE, error.what());
} catch (const SimulationError& error) {
  return keep_message(UPW_SIMULATION_FAILED, error.what());
} catch (const std::bad_alloc&) {
  return keep_message(UPW_OUT_OF_MEMORY, "out of memory; use larger cells");
} catch (const std::exception& error) {
  return keep_message(UPW_INTERNAL_ERROR, error.what());
} catch (...) {
  return keep_message(UPW_INTERNAL_ERROR, "an unknown exception");
}

void require_size(std::size_t given, std::size_t known, const char* name) {
  if (given == known) return;
  throw InputError(fmt::format(
      "{}: has a struct_size of {}, but this library knows {}; start from its upw_default_ function, and use a library "
      "as new as the header",
      name, given, known));
}

void require_unused(std::span<const std::uint64_t> reserved, const char* name) {
  if (std::ranges::max(reserved) != 0)
    throw InputError(
        fmt::format("{}.reserved: must be 0; start from zeros, or for a shape from upw_box or the like", name));
}

int checked_choice(std::int32_t value, int count, const char* name) {
  if (value >= 0 && value < count) return value;
  throw InputError(fmt::format("{}: is {}, which is none of its UPW_ constants", name, value));
}

}  // namespace upwell::capi

const char* upw_last_error() { return upwell::capi::last_error.data(); }
