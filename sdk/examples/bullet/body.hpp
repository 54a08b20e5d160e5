/* A body of the kit's as a btRigidBody. */
#ifndef BULLET_BODY_HPP
#define BULLET_BODY_HPP

#include "convert.hpp"

#include <memory>
#include <vector>

/* m: Bullet rounds a box or a cylinder by this, and grows a hull or a point by it. */
constexpr double MARGIN = 0.001;
/* m/s and rad/s: what is slower for two seconds falls asleep. */
constexpr double SLEEP_SPEED = 0.05;

class Body {
    std::vector<std::unique_ptr<btTriangleMesh>> meshes;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    btCompoundShape compound;

    btCollisionShape *make_shape(const cairn_shape_view &view) {
        switch (view.type) {
        case CAIRN_SHAPE_POINT:
            return new btSphereShape(MARGIN);
        case CAIRN_SHAPE_SPHERE:
            return new btSphereShape(view.radius);
        case CAIRN_SHAPE_CAPSULE:
            return new btCapsuleShape(view.radius, view.length);
        case CAIRN_SHAPE_CYLINDER:
            return new btCylinderShape({view.radius, view.length / 2, view.radius});
        case CAIRN_SHAPE_BOX:
            return new btBoxShape(load(view.size) / 2);
        case CAIRN_SHAPE_PLANE:
            return new btStaticPlaneShape({0, 1, 0}, 0);
        case CAIRN_SHAPE_WEDGE:
        case CAIRN_SHAPE_HULL: {
            const std::vector<double> points(view.vertices, view.vertices + 3 * view.vertex_count);
            return new btConvexHullShape(points.data(), int(view.vertex_count), sizeof(double[3]));
        }
        default: {
            btTriangleMesh &mesh = *meshes.emplace_back(std::make_unique<btTriangleMesh>());
            const auto corner = [&](size_t i) {
                return load(&view.vertices[3 * view.triangles[i]]);
            };
            for (size_t i = 0; i < 3 * size_t(view.triangle_count); i += 3)
                mesh.addTriangle(corner(i), corner(i + 1), corner(i + 2));
            return new btBvhTriangleMeshShape(&mesh, false);
        }
        }
    }

    btCollisionShape *make_shapes() {
        for (const cairn_kit_part *part = kit.parts; part < kit.parts + kit.part_count; part++) {
            std::unique_ptr<btCollisionShape> shape(make_shape(part->shape));
            shape->setMargin(MARGIN);
            shapes.push_back(std::move(shape));
            compound.addChildShape(load(part->pose), shapes.back().get());
        }
        const bool is_plain = kit.part_count == 1 && load(kit.parts->pose).getOrigin().isZero() &&
                              kit.parts->pose.rotation[3] == 1;
        return is_plain ? shapes[0].get() : &compound;
    }

  public:
    cairn_kit_body &kit;
    btRigidBody rigid;

    explicit Body(cairn_kit_body &from)
        : kit(from), rigid(from.mass, nullptr, make_shapes(), load(from.inertia)) {
        rigid.setCenterOfMassTransform(load(kit.pose));
        rigid.setSleepingThresholds(SLEEP_SPEED, SLEEP_SPEED);
        rigid.setFlags(rigid.getFlags() | BT_DISABLE_WORLD_GRAVITY);
        if (kit.motion == CAIRN_PART_KINEMATIC)
            rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        rigid.setUserPointer(this);
    }

    static Body &of(const cairn_kit_body *body) {
        return *static_cast<Body *>(body->user);
    }

    static const Body &of(const btCollisionObject *object) {
        return *static_cast<const Body *>(object->getUserPointer());
    }

    /* Bullet names a compound's child by its index, with a piece of -1. A mesh overwrites both with
     * its triangle's, and then the body's first mesh stands for any. */
    const cairn_kit_part *part(int piece, int index) const {
        const cairn_kit_part *found = kit.parts;
        if (kit.part_count > 1 && piece < 0)
            return found + index;
        while (found + 1 < kit.parts + kit.part_count && found->shape.type != CAIRN_SHAPE_MESH &&
               found->shape.type != CAIRN_SHAPE_HEIGHTFIELD)
            found++;
        return found;
    }

    const btCollisionShape &shape(size_t index) const {
        return *shapes[index];
    }

    void begin_step(bool allows_sleep) {
        rigid.setLinearVelocity(load(kit.velocity));
        rigid.setAngularVelocity(load(kit.spin));
        if (kit.motion == CAIRN_PART_KINEMATIC) {
            const bool is_still = load(kit.velocity).isZero() && load(kit.spin).isZero();
            rigid.setCenterOfMassTransform(load(kit.pose));
            rigid.forceActivationState(is_still ? ISLAND_SLEEPING : DISABLE_DEACTIVATION);
        } else if (!kit.is_asleep && (!allows_sleep || !rigid.isActive())) {
            rigid.activate();
        }
    }

    /* Bullet clears the forces after each substep. */
    void begin_substep() {
        rigid.applyCentralForce(load(kit.force) + kit.mass * load(kit.gravity));
        rigid.applyTorque(load(kit.torque));
    }

    void end_substep(double duration) {
        if (kit.motion != CAIRN_PART_KINEMATIC)
            return;
        btTransform moved;
        rigid.predictIntegratedTransform(duration, moved);
        rigid.setCenterOfMassTransform(moved);
    }

    void end_step() {
        if (kit.motion != CAIRN_PART_DYNAMIC)
            return;
        store(kit.pose, rigid.getCenterOfMassTransform());
        store(kit.velocity, rigid.getLinearVelocity());
        store(kit.spin, rigid.getAngularVelocity());
        kit.is_asleep = !rigid.isActive();
    }
};

#endif
