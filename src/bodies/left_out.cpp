// Takes the place of free bodies in a build without them. No scene has one then, so nothing can ask about one.
#include "bodies/bodies.hpp"
#include "scene/messages.hpp"

namespace upwell {

class Bodies::Impl {};

Bodies::Bodies(const Scene& scene, const Tank& /*tank*/, const Kinematics& /*kinematics*/,
               std::span<const Region> /*solids*/) {
  for (std::size_t i = 0; i < scene.solids.size(); ++i) {
    if (!is_free(scene.solids[i])) continue;
    refuse(scene, item_key("solid", i) + (scene.solids[i].mass ? ".mass" : ".density"),
           "this build has no free bodies; configure it with -DUPWELL_BUILD_BODIES=ON");
  }
}

Bodies::~Bodies() = default;

void Bodies::set_gravity(const dvec3& /*gravity*/) {}

// NOLINTBEGIN(readability-convert-member-functions-to-static): the real ones have a state.
std::vector<BodyForecast> Bodies::forecast(double /*time*/, double /*dt*/, const Field& /*field*/) { return {}; }
void Bodies::step(std::span<const Screw> /*loads*/, std::span<const double> /*displaced*/) {}
void Bodies::inherit(int /*solid*/, const Bodies& /*earlier*/, int /*earlier_solid*/) {}
void Bodies::place(int /*solid*/, const Rigid& /*displacement*/) {}
void Bodies::archive(Archive& /*state*/) {}
Rigid Bodies::displacement(int /*solid*/) const { return {}; }
Screw Bodies::velocity_at(int /*solid*/, const dvec3& /*point*/) const { return {}; }
double Bodies::step_limit() const { return infinity; }
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace upwell
