/* Bullet as Cairn's physics. It uses none of Bullet's global callbacks, since a swap loads a second
 * copy of this plugin beside the first, and both share one Bullet. */
#include "body.hpp"
#include "joint.hpp"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <span>

namespace {

/* Bullet finds a contact only once the shapes have met, so it needs short steps. */
constexpr int SUBSTEPS = 4, ITERATIONS = 20;
/* m: parts that are nearer than this touch. */
constexpr double TOUCHING = 0.002;

struct Stages {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

class World : Stages, public btDiscreteDynamicsWorld {
    const cairn_kit_step *step = nullptr;
    bool has_memory = true;

    template <typename Visit> void for_each_point(Visit visit) {
        for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
            btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i);
            if (!manifold.getBody0()->isActive() && !manifold.getBody1()->isActive())
                continue;
            for (int j = manifold.getNumContacts() - 1; j >= 0; j--) {
                btManifoldPoint &point = manifold.getContactPoint(j);
                if (!visit(Body::of(manifold.getBody0()).part(point.m_partId0, point.m_index0),
                           Body::of(manifold.getBody1()).part(point.m_partId1, point.m_index1),
                           point))
                    manifold.removeContactPoint(j);
            }
        }
    }

    void report(const cairn_kit_part *a, const cairn_kit_part *b, const btManifoldPoint &point) {
        if (point.getDistance() < TOUCHING || point.getAppliedImpulse() > 0)
            has_memory &= cairn_kit_touch(step, b, a, point.getPositionWorldOnB(),
                                          point.m_normalWorldOnB, point.getAppliedImpulse());
    }

    /* Between finding the contacts and solving them, the kit says what each is made of. */
    void solveConstraints(btContactSolverInfo &info) override {
        for_each_point([&](auto a, auto b, btManifoldPoint &point) {
            const cairn_kit_contact_rule rule = cairn_kit_meet(step, a, b);
            if (rule.response == CAIRN_KIT_SENSE)
                report(a, b, point);
            point.m_combinedFriction = rule.friction;
            point.m_combinedRestitution = rule.restitution;
            /* Bullet counts no more than 1 N·s of the normal impulse toward this. */
            point.m_combinedRollingFriction =
                rule.rolling_resistance * std::max(1.0, point.getAppliedImpulse());
            return rule.response == CAIRN_KIT_COLLIDE;
        });
        btDiscreteDynamicsWorld::solveConstraints(info);
        for_each_point([&](auto a, auto b, const btManifoldPoint &point) {
            report(a, b, point);
            return true;
        });
    }

    /* Bullet would work kinematic bodies' velocities out from their poses. The kit gives them. */
    void saveKinematicState(btScalar) override {
    }

  public:
    btRigidBody ground{0, nullptr, nullptr}; /* for joints to the world */

    World() : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {
        configuration.setPlaneConvexMultipointIterations(4, 4); /* or a box lands on one corner */
        getSolverInfo().m_numIterations = ITERATIONS;
        getSolverInfo().m_warmstartingFactor = 1;               /* or tall stacks sway */
        getSolverInfo().m_splitImpulsePenetrationThreshold = 0; /* an overlap adds no speed */
        getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    }

    bool advance(const cairn_kit_step &given) {
        step = &given;
        const std::span bodies(step->bodies, step->body_count);
        const std::span joints(step->joints, step->joint_count);
        for (const cairn_kit_body *body : bodies)
            Body::of(body).begin_step(step->allows_sleep);
        for (const cairn_kit_joint *joint : joints)
            Joint::of(joint).begin_step();
        for (int substep = 0; substep < SUBSTEPS; substep++) {
            for (const cairn_kit_body *body : bodies)
                Body::of(body).begin_substep();
            stepSimulation(step->duration / SUBSTEPS, 0);
            for (const cairn_kit_body *body : bodies)
                Body::of(body).end_substep(step->duration / SUBSTEPS);
            for (const cairn_kit_joint *joint : joints)
                Joint::of(joint).end_substep(1.0 / SUBSTEPS);
        }
        for (const cairn_kit_body *body : bodies)
            Body::of(body).end_step();
        updateAabbs(); /* for rays */
        return has_memory;
    }
};

class Ray : public btCollisionWorld::RayResultCallback {
    const cairn_kit_ray &ray;
    cairn_hit &nearest;

    void offer(const cairn_kit_part *part, double fraction, const btVector3 &normal) const {
        if (!cairn_kit_sees(&ray, part) ||
            (nearest.part && fraction * ray.reach >= nearest.distance))
            return;
        nearest.part = part->id;
        nearest.distance = fraction * ray.reach;
        store(nearest.normal, normal.normalized());
    }

    /* Bullet passes out of a solid that the ray starts in. Cairn hits it at once. */
    bool needsCollision(btBroadphaseProxy *proxy) const override {
        const Body &body = Body::of(static_cast<btCollisionObject *>(proxy->m_clientObject));
        const btVector3 origin = load(ray.origin);
        if (!TestPointAgainstAabb2(proxy->m_aabbMin, proxy->m_aabbMax, origin))
            return true;
        for (size_t i = 0; i < body.kit.part_count; i++) {
            const cairn_kit_part &part = body.kit.parts[i];
            const btTransform pose = load(body.kit.pose) * load(part.pose);
            const auto *convex = dynamic_cast<const btConvexShape *>(&body.shape(i));
            btGjkEpaSolver2::sResults unused;
            if (convex ? btGjkEpaSolver2::SignedDistance(origin, 0, convex, pose, unused) < 0
                       : part.shape.type == CAIRN_SHAPE_PLANE && pose.invXform(origin).y() < 0)
                offer(&part, 0, -load(ray.direction));
        }
        return true;
    }

    btScalar addSingleResult(btCollisionWorld::LocalRayResult &hit, bool is_in_world) override {
        const btCollisionWorld::LocalShapeInfo *place = hit.m_localShapeInfo;
        const Body &body = Body::of(hit.m_collisionObject);
        const btMatrix3x3 &turn = hit.m_collisionObject->getWorldTransform().getBasis();
        offer(place ? body.part(place->m_shapePart, place->m_triangleIndex) : body.kit.parts,
              hit.m_hitFraction, is_in_world ? hit.m_hitNormalLocal : turn * hit.m_hitNormalLocal);
        return m_closestHitFraction = nearest.part ? nearest.distance / ray.reach : 1;
    }

  public:
    Ray(const cairn_kit_ray &path, cairn_hit &found) : ray(path), nearest(found) {
    }
};

World &world_of(void *world) {
    return *static_cast<World *>(world);
}

void *open_world(const cairn_host *) try { return new World; } catch (const std::bad_alloc &) {
    return nullptr;
}

void close_world(void *world) {
    delete &world_of(world);
}

bool add_body(void *world, cairn_kit_body *body) try {
    body->user = new Body(*body);
    world_of(world).addRigidBody(&Body::of(body).rigid);
    return true;
} catch (const std::bad_alloc &) {
    return false;
}

void remove_body(void *world, cairn_kit_body *body) {
    world_of(world).removeRigidBody(&Body::of(body).rigid);
    delete &Body::of(body);
}

bool add_joint(void *world, cairn_kit_joint *joint) try {
    btRigidBody &a = joint->a ? Body::of(joint->a).rigid : world_of(world).ground;
    joint->user = new Joint(*joint, a, Body::of(joint->b).rigid);
    world_of(world).addConstraint(Joint::of(joint).constraint.get());
    return true;
} catch (const std::bad_alloc &) {
    return false;
}

void remove_joint(void *world, cairn_kit_joint *joint) {
    world_of(world).removeConstraint(Joint::of(joint).constraint.get());
    delete &Joint::of(joint);
}

bool advance(void *world, const cairn_kit_step *step) {
    return world_of(world).advance(*step);
}

bool cast_ray(void *world, const cairn_kit_ray *ray, cairn_hit *nearest) {
    Ray callback(*ray, *nearest);
    const btVector3 origin = load(ray->origin);
    world_of(world).rayTest(origin, origin + ray->reach * load(ray->direction), callback);
    return nearest->part != 0;
}

const cairn_kit_solver solver = {.size = sizeof solver,
                                 .shapes = CAIRN_KIT_BIT(CAIRN_SHAPE_HEIGHTFIELD + 1) - 1,
                                 .joints = CAIRN_KIT_BIT(CAIRN_KIT_BUNGEE + 1) - 1,
                                 .features = CAIRN_KIT_COMPOUNDS | CAIRN_KIT_LIMITS |
                                             CAIRN_KIT_MOTORS | CAIRN_KIT_LOADS |
                                             CAIRN_KIT_SENSORS | CAIRN_KIT_ROLLING,
                                 .resumes_exactly = false, /* it keeps contacts from step to step */
                                 .open = open_world,
                                 .close = close_world,
                                 .add_body = add_body,
                                 .remove_body = remove_body,
                                 .add_joint = add_joint,
                                 .remove_joint = remove_joint,
                                 .step = advance,
                                 .cast_ray = cast_ray};

} // namespace

CAIRN_KIT_PLUGIN("Bullet", "1.0", solver);
