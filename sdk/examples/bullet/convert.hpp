/* The kit's vectors and poses as Bullet's, and back. */
#ifndef BULLET_CONVERT_HPP
#define BULLET_CONVERT_HPP

#include <btBulletDynamicsCommon.h>
#include <cairn/physics_kit.h>

template <typename Real> btVector3 load(const Real *vector) {
    return {vector[0], vector[1], vector[2]};
}

template <typename Real> void store(Real *target, const btVector3 &vector) {
    for (int axis = 0; axis < 3; axis++)
        target[axis] = Real(vector[axis]);
}

inline btQuaternion rotation_of(const cairn_kit_pose &pose) {
    return {pose.rotation[0], pose.rotation[1], pose.rotation[2], pose.rotation[3]};
}

inline btTransform load(const cairn_kit_pose &pose) {
    return btTransform(rotation_of(pose), load(pose.position));
}

/* A matrix does not say which of two quaternions it is. The nearer keeps the motion continuous. */
inline void store(cairn_kit_pose &pose, const btTransform &transform) {
    const btQuaternion rotation = rotation_of(pose).nearest(transform.getRotation());
    store(pose.position, transform.getOrigin());
    for (int i = 0; i < 4; i++)
        pose.rotation[i] = rotation[i];
}

#endif
