/// Where exceptions become status codes, and the host's pointers are checked.
#pragma once

#include <span>
#include <string>

#include "upwell/error.hpp"
#include "upwell/upwell.h"

namespace upwell::capi {

/// For the statuses that the C++ API has no exception for.
struct Failure : Error {
  Failure(upw_status code, const std::string& message) : Error(message), status(code) {}
  upw_status status;
};

/// Keeps the message of the exception that is being handled, and returns its status.
upw_status report_exception();

template <class Work>
upw_status guarded(const Work& work) try {
  work();
  return UPW_OK;
} catch (...) {
  return report_exception();
}

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(std::string(name) + ": is null");
  return *pointer;
}

/// An empty array may be null.
template <class T>
std::span<T> required(T* first, std::size_t count, const char* name) {
  return {count == 0 ? first : &required(first, name), count};
}

/// No struct has grown yet. Once one has, its earlier sizes are filled up with defaults here.
void require_size(std::size_t given, std::size_t known, const char* name);

template <class Def>
const Def& required_def(const Def* def, const char* name) {
  require_size(required(def, name).struct_size, sizeof(Def), name);
  return *def;
}

/// A struct that lies inside others cannot grow. Its spare room must be zero, so that 0 can be a later field's default.
void require_unused(std::span<const std::uint64_t> reserved, const char* name);

/// One of an enumeration's `count` values from 0 on.
int checked_choice(std::int32_t value, int count, const char* name);

}  // namespace upwell::capi
