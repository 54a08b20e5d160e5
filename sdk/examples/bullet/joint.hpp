/* A joint of the kit's as a btTypedConstraint. */
#ifndef BULLET_JOINT_HPP
#define BULLET_JOINT_HPP

#include "convert.hpp"

#include <algorithm>
#include <memory>

/* Bullet has no rod or rope, and no spring between two points. Each is one row along the line. */
class Link : public btTypedConstraint {
    const cairn_kit_joint &kit;

    /* Backward Euler, as if the spring were alone on its bodies. */
    double spring_impulse(const btVector3 &way, const btVector3 &at_a, const btVector3 &at_b,
                          double stretch, double duration) const {
        const auto velocity = [&](const btRigidBody &body, const btVector3 &at) {
            return body.getVelocityInLocalPoint(at - body.getCenterOfMassPosition()) +
                   body.getTotalForce() * body.getInvMass() * duration;
        };
        const double rate = way.dot(velocity(m_rbB, at_b) - velocity(m_rbA, at_a));
        const double mobility =
            m_rbA.computeImpulseDenominator(at_a, way) + m_rbB.computeImpulseDenominator(at_b, way);
        const double drag = kit.damping + duration * kit.stiffness;
        const double pull =
            duration * (kit.stiffness * stretch + drag * rate) / (1 + duration * drag * mobility);
        return kit.type == CAIRN_KIT_SPRING ? pull : stretch > 0 ? std::max(pull, 0.0) : 0;
    }

  public:
    Link(const cairn_kit_joint &from, btRigidBody &a, btRigidBody &b)
        : btTypedConstraint(MAX_CONSTRAINT_TYPE, a, b), kit(from) {
    }

    void getInfo1(btConstraintInfo1 *info) override {
        *info = {1, 0};
    }

    /* A positive impulse pulls the ends together. */
    void getInfo2(btConstraintInfo2 *row) override {
        const btVector3 at_a = m_rbA.getCenterOfMassTransform() * load(kit.frame_a.position),
                        at_b = m_rbB.getCenterOfMassTransform() * load(kit.frame_b.position),
                        way = (at_b - at_a).safeNormalize();
        const double stretch = at_a.distance(at_b) - kit.length;
        store(row->m_J1linearAxis, way);
        store(row->m_J1angularAxis, (at_a - m_rbA.getCenterOfMassPosition()).cross(way));
        store(row->m_J2linearAxis, -way);
        store(row->m_J2angularAxis, -(at_b - m_rbB.getCenterOfMassPosition()).cross(way));
        const bool is_slack = kit.type == CAIRN_KIT_ROPE && stretch < 0;
        *row->m_constraintError = stretch * row->fps * (is_slack ? 1 : row->erp);
        if (kit.type == CAIRN_KIT_ROPE)
            *row->m_lowerLimit = 0;
        if (kit.type == CAIRN_KIT_SPRING || kit.type == CAIRN_KIT_BUNGEE)
            *row->m_lowerLimit = *row->m_upperLimit =
                spring_impulse(way, at_a, at_b, stretch, 1 / row->fps);
    }

    void setParam(int, btScalar, int) override {
    }

    btScalar getParam(int, int) const override {
        return 0;
    }
};

class Joint {
    btJointFeedback feedback;
    btVector3 force, torque; /* sums over the substeps */

    /* Bullet's angles end at half a turn, and its twist limits are symmetric. So each step turns
     * frame a to the middle of the limits, as far as they are within this reach (rad or m). */
    static constexpr double REACH = 1.5;

    void set_limits_and_motor() {
        const bool slides = kit.type == CAIRN_KIT_SLIDER;
        const double low = std::clamp(kit.coordinate - REACH, kit.limits[0], kit.limits[1]),
                     high = std::clamp(kit.coordinate + REACH, kit.limits[0], kit.limits[1]);
        const bool is_limited = std::isfinite(kit.limits[0]) || std::isfinite(kit.limits[1]);
        const btQuaternion turn({1, 0, 0}, slides ? 0 : (low + high) / 2);
        const btTransform a = load(kit.frame_a) * btTransform(turn), b = load(kit.frame_b);
        const double half = (high - low) / 2;
        if (kit.type == CAIRN_KIT_BALL) {
            auto &ball = static_cast<btConeTwistConstraint &>(*constraint);
            const double cone = kit.cone < SIMD_PI ? kit.cone : BT_LARGE_FLOAT;
            ball.setFrames(a, b);
            ball.setLimit(cone, cone, is_limited ? half : BT_LARGE_FLOAT);
            return;
        }
        /* Of its six axes, those that are given no limits are locked. Its motors run backward. */
        auto &axle = static_cast<btGeneric6DofSpring2Constraint &>(*constraint);
        const int axis = slides ? 0 : 3;
        axle.setFrames(a, b);
        if (is_limited)
            axle.setLimit(axis, slides ? low : -half, slides ? high : half);
        else
            axle.setLimit(axis, 1, -1);
        axle.enableMotor(axis, kit.motor_force > 0);
        axle.setMaxMotorForce(axis, std::min(kit.motor_force, BT_LARGE_FLOAT));
        axle.setTargetVelocity(axis, -kit.motor_speed);
    }

  public:
    cairn_kit_joint &kit;
    std::unique_ptr<btTypedConstraint> constraint;

    Joint(cairn_kit_joint &from, btRigidBody &a, btRigidBody &b) : kit(from) {
        const btTransform frame_a = load(kit.frame_a), frame_b = load(kit.frame_b);
        if (kit.type == CAIRN_KIT_BALL) {
            constraint = std::make_unique<btConeTwistConstraint>(a, b, frame_a, frame_b);
        } else if (kit.type == CAIRN_KIT_HINGE || kit.type == CAIRN_KIT_SLIDER) {
            constraint = std::make_unique<btFixedConstraint>(a, b, frame_a, frame_b);
        } else {
            constraint = std::make_unique<Link>(kit, a, b);
        }
        constraint->setJointFeedback(&feedback);
        feedback.m_appliedForceBodyB = feedback.m_appliedTorqueBodyB = {0, 0, 0};
    }

    static Joint &of(const cairn_kit_joint *joint) {
        return *static_cast<Joint *>(joint->user);
    }

    void begin_step() {
        if (kit.type <= CAIRN_KIT_SLIDER)
            set_limits_and_motor();
        if (kit.motor_force > 0 && kit.motor_speed != 0 && !kit.b->is_asleep)
            constraint->getRigidBodyB().activate(); /* however slowly it is driven */
        force = torque = {0, 0, 0};
    }

    void end_substep(double share) {
        const btVector3 lever = constraint->getRigidBodyB().getCenterOfMassTransform().getBasis() *
                                load(kit.frame_b.position);
        force += share * feedback.m_appliedForceBodyB;
        torque +=
            share * (feedback.m_appliedTorqueBodyB - lever.cross(feedback.m_appliedForceBodyB));
        kit.force = force.length();
        kit.torque = torque.length();
    }
};

#endif
