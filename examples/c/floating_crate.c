/* A game loop with its own rigid-body physics. A crate of 50 kg/m^3 is dropped into a pool. The liquid's step runs
 * beside the game's, so its impulses arrive a frame late. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <upwell/upwell.h>

static const float frame = 1.0F / 60;
static const upw_vec3 half = {0.2F, 0.08F, 0.16F};
static const float density = 50;

static void check(upw_status status) {
  if (status == UPW_OK) return;
  fprintf(stderr, "%s\n", upw_last_error());
  exit(1);
}

static upw_vec3 plus(upw_vec3 a, float factor, upw_vec3 b) {
  return (upw_vec3){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static upw_vec3 cross(upw_vec3 a, upw_vec3 b) {
  return (upw_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* A `way` of -1 turns back. */
static upw_vec3 turned(upw_quat q, float way, upw_vec3 v) {
  const upw_vec3 axis = {way * q.x, way * q.y, way * q.z};
  return plus(v, 2, cross(axis, plus(cross(axis, v), q.w, v)));
}

/* The game's physics: one step of semi-implicit Euler. */
static void integrate(upw_host_body* body, upw_vec3 impulse, upw_vec3 angular_impulse) {
  body->velocity = plus(plus(body->velocity, 1 / body->mass, impulse), frame, (upw_vec3){0, -9.81F, 0});
  const upw_quat q = body->pose.rotation;
  const upw_vec3 own = turned(q, -1, angular_impulse);
  const upw_vec3 spin = {own.x / body->inertia.x, own.y / body->inertia.y, own.z / body->inertia.z};
  const upw_vec3 w = body->angular_velocity = plus(body->angular_velocity, 1, turned(q, 1, spin));

  /* Contacts are the game's too. These keep the crate from the pool's sides. */
  if (fabsf(body->pose.position.x + frame * body->velocity.x - 0.6F) > 0.3F) body->velocity.x = 0;
  if (fabsf(body->pose.position.z + frame * body->velocity.z - 0.45F) > 0.1F) body->velocity.z = 0;

  body->pose.position = plus(body->pose.position, frame, body->velocity);
  const upw_vec3 axis = {q.x, q.y, q.z};
  const upw_vec3 v = plus(axis, frame / 2, plus(cross(w, axis), q.w, w));
  const float s = q.w - frame / 2 * (w.x * q.x + w.y * q.y + w.z * q.z);
  const float norm = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z + s * s);
  body->pose.rotation = (upw_quat){v.x / norm, v.y / norm, v.z / norm, s / norm};
}

static upw_world make_pool(void) {
  upw_scene_def scene = upw_default_scene_def();
  scene.size = (upw_vec3){1.2F, 0.8F, 0.9F};
  scene.cell = 0.03F;
  upw_world world;
  check(upw_create_world(&scene, NULL, &world));
  upw_liquid_def water = upw_default_liquid_def();
  water.shape = upw_box((upw_vec3){0, 0, 0}, (upw_vec3){1.2F, 0.3F, 0.9F});
  check(upw_add_liquid(world, &water));
  return world;
}

int main(void) {
  const upw_world world = make_pool();
  upw_solid_def def = upw_default_solid_def();
  def.shape = upw_box((upw_vec3){-half.x, -half.y, -half.z}, half);
  upw_solid solid;
  check(upw_add_solid(world, &def, &solid));

  upw_host_body crate = upw_default_host_body();
  crate.pose = (upw_pose){{0.6F, 0.5F, 0.45F}, {0, 0, 0.0872F, 0.9962F}};
  crate.mass = density * 8 * half.x * half.y * half.z;
  const upw_vec3 squares = {half.x * half.x, half.y * half.y, half.z * half.z};
  crate.inertia = plus((upw_vec3){0, 0, 0}, crate.mass / 3,
                       (upw_vec3){squares.y + squares.z, squares.x + squares.z, squares.x + squares.y});

  /* Over the last second. */
  float mean_draught = 0;
  float top_speed = 0;
  for (int n = 0; n < 300; ++n) {
    upw_solid_state last;
    check(upw_end_step(world, NULL));
    check(upw_get_solid_state(solid, &last));
    check(upw_set_body(solid, &crate));
    check(upw_begin_step(world, frame));

    /* The liquid is now stepping on other threads. */
    integrate(&crate, last.impulse, last.angular_impulse);

    if (n < 240) continue;
    const upw_vec3 beside[2] = {plus(crate.pose.position, 0.28F, (upw_vec3){0, 0, 1}),
                                plus(crate.pose.position, -0.28F, (upw_vec3){0, 0, 1})};
    float levels[2];
    check(upw_query_levels(world, beside, 2, levels));
    mean_draught += (fmaxf(levels[0], levels[1]) - (crate.pose.position.y - half.y)) / 60;
    top_speed = fmaxf(top_speed, fabsf(crate.velocity.y));
  }
  check(upw_destroy_world(world));

  const float expected = 2 * half.y * density / 1000;
  printf("draught %.1f mm (Archimedes: %.1f mm), bobbing at up to %.3f m/s\n", 1e3 * mean_draught, 1e3 * expected,
         top_speed);
  return fabsf(mean_draught - expected) < 0.01F && top_speed < 0.1F ? 0 : 1;
}
