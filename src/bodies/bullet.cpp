#include "bodies/bullet.hpp"

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <LinearMath/btConvexHullComputer.h>

#include <deque>
#include <mutex>

namespace upwell::bodies {
namespace {

constexpr int most_iterations = 100;
/// A solve ends when no impulse changes a travel by more than this.
constexpr double travel_tolerance = 1e-9;
/// Pieces are padded by this much in a search, so that those which only just touch still have a normal.
constexpr double padding = 0.04;
/// Bullet skips the contacts of a body without an inverse mass, so a pinned one keeps this share of it.
constexpr double pinned_share = 1e-12;

btVector3 to_bullet(const dvec3& v) { return {v.x, v.y, v.z}; }
dvec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

btTransform to_bullet(const Rigid& pose) {
  const glm::dquat& q = pose.rotation;
  return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(pose.position));
}

class SupportShape final : public btConvexInternalShape {
 public:
  explicit SupportShape(const Convex& piece) : piece_(piece) {
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    m_collisionMargin = piece.radius + padding;
  }

  btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
    return to_bullet(piece_.core_support(from_bullet(direction)));
  }
  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* points,
                                                         int count) const override {
    for (int i = 0; i < count; ++i) points[i] = localGetSupportingVertexWithoutMargin(directions[i]);
  }
  void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
  const char* getName() const override { return "Convex"; }

 private:
  const Convex& piece_;
};

/// Bullet's own leaves the friction of a contact as it was when a later iteration finds that the contact bears nothing.
class Solver final : public btSequentialImpulseConstraintSolver {
  btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int body_count,
                                btPersistentManifold** manifolds, int manifold_count, btTypedConstraint** joints,
                                int joint_count, const btContactSolverInfo& info, btIDebugDraw* drawer) override {
    const btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
        iteration, bodies, body_count, manifolds, manifold_count, joints, joint_count, info, drawer);
    for (int i = 0; i < m_tmpSolverContactFrictionConstraintPool.size(); ++i) {
      btSolverConstraint& row = m_tmpSolverContactFrictionConstraintPool[i];
      if (row.m_appliedImpulse == 0 || m_tmpSolverContactConstraintPool[row.m_frictionIndex].m_appliedImpulse > 0)
        continue;
      row.m_lowerLimit = row.m_upperLimit = 0;
      resolveSingleConstraintRowGeneric(m_tmpSolverBodyPool[row.m_solverBodyIdA],
                                        m_tmpSolverBodyPool[row.m_solverBodyIdB], row);
    }
    return residual;
  }
};

void set_up(btRigidBody& body, const Mover& mover) {
  const glm::dmat3& m = mover.inverse_inertia;
  btMatrix3x3 moments(to_bullet(m[0]), to_bullet(m[1]), to_bullet(m[2]));
  btMatrix3x3 axes;
  moments.diagonalize(axes, 1e-14, 32);
  const bool is_free = mover.inverse_mass > 0;
  body.setMassProps(is_free ? 1 / (mover.inverse_mass * (mover.pinned ? pinned_share : 1)) : 0, {0, 0, 0});
  body.setCollisionFlags(is_free ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
  body.setInvInertiaDiagLocal({moments[0][0], moments[1][1], moments[2][2]});
  body.setWorldTransform(btTransform(axes, to_bullet(mover.pose.position)));
  body.updateInertiaTensor();
  body.setLinearVelocity(to_bullet(mover.travel.linear));
  body.setAngularVelocity(to_bullet(mover.travel.angular));
}

btManifoldPoint point_of(const Contact& contact, std::span<const Mover> movers, const ImpulseOptions& options) {
  const Mover& a = movers[contact.movers[0]];
  const Mover& b = movers[contact.movers[1]];
  btManifoldPoint point({0, 0, 0}, {0, 0, 0}, to_bullet(contact.normal), contact.room);
  point.m_positionWorldOnA = to_bullet(a.pose.position + contact.arms[0]);
  point.m_positionWorldOnB = to_bullet(b.pose.position + contact.arms[1]);
  point.m_appliedImpulse = contact.impulse;
  point.m_combinedFriction = options.friction;
  point.m_contactPointFlags = BT_CONTACT_FLAG_HAS_CONTACT_CFM;
  point.m_contactCFM = options.softness * a.inverse_mass * b.inverse_mass / (a.inverse_mass + b.inverse_mass);
  if (point.m_contactCFM == 0) point.m_contactCFM = options.softness * (a.inverse_mass + b.inverse_mass);
  return point;
}

btContactSolverInfo settings_for(const ImpulseOptions& options) {
  btContactSolverInfo info;
  info.m_timeStep = 1;
  info.m_numIterations = most_iterations;
  info.m_leastSquaresResidualThreshold = travel_tolerance * travel_tolerance;
  info.m_erp = options.joint_recovery;
  info.m_erp2 = 1;
  info.m_splitImpulse = 0;
  info.m_warmstartingFactor = 1;
  info.m_solverMode = SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS;
  return info;
}

template <class Base, class Items>
std::vector<Base*> pointers_to(Items& items) {
  std::vector<Base*> pointers;
  pointers.reserve(items.size());
  for (auto& item : items) pointers.push_back(&item);
  return pointers;
}

}  // namespace

Touch search_nearest(const Placed& first, const Convex& second) {
  const SupportShape a(first.piece);
  const SupportShape b(second);
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver depth;
  btGjkPairDetector::ClosestPointInput input;
  input.m_transformA = to_bullet(first.pose);
  input.m_transformB.setIdentity();
  btPointCollector found;
  btGjkPairDetector(&a, &b, &simplex, &depth).getClosestPoints(input, found, nullptr);
  // Shapes about the same centre have no best way apart.
  if (!found.m_hasResult) return {first.support({0, -1, 0}), {0, 1, 0}, -padding};
  const dvec3 normal = from_bullet(found.m_normalOnBInWorld);
  return {from_bullet(found.m_pointInWorld) + normal * (found.m_distance + padding), normal,
          found.m_distance + 2 * padding};
}

Convex hull_of(const std::vector<dvec3>& points) {
  btConvexHullComputer computer;
  computer.compute(&points.front().x, sizeof(dvec3), static_cast<int>(points.size()), 0, 0);
  Convex hull;
  // The computer's own vertices are rounded to a lattice.
  for (int i = 0; i < computer.vertices.size(); ++i) hull.corners.push_back(points[computer.original_vertex_index[i]]);
  for (int i = 0; i < computer.faces.size(); ++i) {
    Face face;
    const btConvexHullComputer::Edge* first = &computer.edges[computer.faces[i]];
    for (const auto* edge = first; face.corners.empty() || edge != first; edge = edge->getNextEdgeOfFace()) {
      face.corners.push_back(hull.corners[edge->getSourceVertex()]);
      face.normal += glm::cross(face.corners.back(), hull.corners[edge->getTargetVertex()]);
    }
    face.normal = direction_of(face.normal);
    if (face.normal != dvec3(0)) hull.faces.push_back(std::move(face));
  }
  std::vector<std::vector<int>> edges(hull.corners.size());
  for (int i = 0; i < computer.edges.size(); ++i)
    edges[computer.edges[i].getSourceVertex()].push_back(computer.edges[i].getTargetVertex());
  hull.link(std::move(edges));
  return hull;
}

struct ImpulseSolver::State {
  std::deque<btRigidBody> bodies;
  Solver solver;
};

ImpulseSolver::ImpulseSolver(std::size_t movers) : state_(std::make_unique<State>()) {
  // Bullet numbers its bodies with a counter that all threads share.
  static std::mutex counter;
  const std::scoped_lock lock(counter);
  for (std::size_t i = 0; i < movers; ++i) {
    btRigidBody& body = state_->bodies.emplace_back(0, nullptr, nullptr);
    body.setFlags(0);  // No gyroscopic torque: the travels already have it.
    body.setWorldArrayIndex(static_cast<int>(i));
  }
}

ImpulseSolver::~ImpulseSolver() = default;

std::vector<Screw> ImpulseSolver::solve(std::span<const Mover> movers, std::span<Contact> contacts,
                                        std::span<const Joint> joints, const ImpulseOptions& options) {
  std::deque<btRigidBody>& bodies = state_->bodies;
  for (std::size_t i = 0; i < movers.size(); ++i) set_up(bodies[i], movers[i]);

  std::vector<btPersistentManifold> manifolds;
  manifolds.reserve(contacts.size());
  for (const Contact& contact : contacts) {
    manifolds.emplace_back(&bodies[contact.movers[0]], &bodies[contact.movers[1]], 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT)
        .addManifoldPoint(point_of(contact, movers, options));
  }
  std::deque<btHingeConstraint> hinges;
  for (const Joint& joint : joints) {
    const auto own = [&](int end, const std::array<dvec3, 2>& vectors) {
      return to_bullet(vectors[end]) * bodies[joint.movers[end]].getWorldTransform().getBasis();
    };
    hinges
        .emplace_back(bodies[joint.movers[0]], bodies[joint.movers[1]], own(0, joint.arms), own(1, joint.arms),
                      own(0, joint.axes), own(1, joint.axes))
        .setUseFrameOffset(false);
  }

  state_->solver.solveGroup(pointers_to<btCollisionObject>(bodies).data(), static_cast<int>(bodies.size()),
                            pointers_to<btPersistentManifold>(manifolds).data(), static_cast<int>(manifolds.size()),
                            pointers_to<btTypedConstraint>(hinges).data(), static_cast<int>(hinges.size()),
                            settings_for(options), nullptr, nullptr);

  for (std::size_t i = 0; i < contacts.size(); ++i)
    contacts[i].impulse = manifolds[i].getContactPoint(0).m_appliedImpulse;
  std::vector<Screw> travels;
  travels.reserve(bodies.size());
  for (const btRigidBody& body : bodies) {
    travels.push_back({from_bullet(body.getLinearVelocity()), from_bullet(body.getAngularVelocity())});
  }
  return travels;
}

}  // namespace upwell::bodies
