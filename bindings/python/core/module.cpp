#include "results.hpp"

namespace upwell::python {
namespace {

void raise_as(const char* type, const Error& error) {
  const nb::object raised = nb::module_::import_("upwell._errors").attr("from_library")(type, nb::bytes(error.what()));
  PyErr_SetObject(raised.type().ptr(), raised.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const LimitError& error) {
    raise_as("limit", error);
  } catch (const InputError& error) {
    raise_as("input", error);
  } catch (const OutputError& error) {
    raise_as("output", error);
  } catch (const Error& error) {
    raise_as("simulation", error);
  }
}

void bind_machine(nb::module_& core) {
  core.def("version", &version);
  core.def("devices", [] {
    nb::list found;
    for (const Device& device : devices()) found.append(to_python(device));
    return found;
  });
  nb::class_<WorldOptions>(core, "Options")
      .def(
          "__init__",
          [](WorldOptions* options, int backend, int threads, std::optional<int> device) {
            new (options)
                WorldOptions{.backend = static_cast<BackendKind>(backend), .threads = threads, .device = device};
          },
          nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace
}  // namespace upwell::python

NB_MODULE(_core, core) {
  using namespace upwell::python;
  // Python does not free what a daemon thread holds at exit, and that is no fault to print.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(&translate);
  bind_machine(core);
  bind_files(core);
  bind_bakes(core);
  bind_export(core);
  bind_snapshot(core);
  bind_world(core);
}
