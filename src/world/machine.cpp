#include "world/machine.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "base/parallel.hpp"
#include "cpu/cpu_backend.hpp"
#include "upwell/world.hpp"
#include "vulkan/entry.hpp"

namespace upwell {

std::string version() { return UPWELL_VERSION; }

std::vector<Device> devices() {
  std::vector<Device> all = vulkan::list_devices();
  all.insert(all.begin(), {"cpu", cpu::instruction_set()});
  for (Device& device : all) device.threads = ThreadPool::cores();
  return all;
}

double memory_limit() {
  double limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGE_SIZE));
  if (double container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container) limit = std::min(limit, container);
  if (rlimit own{}; getrlimit(RLIMIT_AS, &own) == 0) limit = std::min(limit, static_cast<double>(own.rlim_cur));
  return limit;
}

}  // namespace upwell
