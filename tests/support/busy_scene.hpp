#pragma once

#include <string>

namespace upwell::test {

/// A small scene with one of all that carries a state from one substep to the next, in frames of several substeps.
inline const std::string busy_scene = R"(
domain = { size = [1.2, 0.8, 0.5], cell = 0.05, open = ["+y"] }
time = { duration = 0.4, fps = 15, cfl = 1 }
output = { particles = true }

[[liquid]]
box = { min = [0, 0, 0], max = [0.7, 0.3, 0.5] }

[[solid]]
name = "paddle"
box = { min = [0, 0, 0], max = [0.08, 0.5, 0.5] }
motion = [{ time = 0, position = [0, 0, 0] }, { time = 1, position = [0.2, 0, 0], rotation = [0, 0, 5] }]

[[solid]]
name = "cork"
sphere = { center = [0, 0, 0], radius = 0.09 }
position = [0.4, 0.3, 0.25]
density = 400

[[solid]]
name = "stone"
box = { min = [-0.07, -0.07, -0.07], max = [0.07, 0.07, 0.07] }
position = [0.8, 0.08, 0.15]
density = 2000

[[solid]]
name = "flap"
box = { min = [0.95, 0.05, 0.05], max = [1.05, 0.4, 0.45] }
density = 800
hinge = { point = [1, 0.4, 0], axis = [0, 0, 1] }

[[spring]]
between = ["cork", [0.4, 0, 0.25]]
stiffness = 20

[[inlet]]
name = "tap"
position = [0.6, 0.6, 0.25]
radius = 0.06
velocity = [0, -1.5, 0]
motion = { amplitude = [0.05, 0, 0], period = 0.5 }

[[drain]]
sphere = { center = [0.6, 0, 0.4], radius = 0.12 }

[[force_field]]
vortex = { point = [0.4, 0, 0.25], axis = [0, 1, 0], strength = 1 }

[[probe]]
name = "on the paddle"
kind = "pressure"
parent = "paddle"
position = [0.1, 0.1, 0.25]
)";

}  // namespace upwell::test
