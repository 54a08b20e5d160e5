/* A world with every kind of shape, and of constraint that glTF has a joint for. */
#ifndef TESTS_GLTF_MACHINE_H
#define TESTS_GLTF_MACHINE_H

#define MACHINE_PARTS                                                                             \
    "{'name': 'ground', 'layer': 'terrain', 'shape': {'type': 'plane'}},"                         \
    "{'name': 'hill', 'layer': 'terrain', 'position': [20, 0, 0], 'shape': {'type': "             \
    "'heightfield',"                                                                              \
    " 'columns': 2, 'rows': 2, 'spacing': [2, 2], 'heights': [1, 1, 1.5, 1.5]}},"                 \
    "{'name': 'slider', 'shape': {'type': 'wedge', 'size': [1, 0.4, 1]}, 'position': [21, 1.7, "  \
    "1]},"                                                                                        \
    "{'name': 'cart', 'shape': {'type': 'box', 'size': [2, 0.2, 1]}, 'position': [0, 0.5, 0], "   \
    "'mass': 50},"                                                                                \
    "{'name': 'load', 'shape': {'type': 'capsule', 'radius': 0.2, 'length': 0.3},"                \
    " 'position': [0.3, 0.9, 0.1], 'rotation': [0.1, 0.2, 0.3, 1], 'density': 300},"              \
    "{'name': 'front', 'shape': 'wheel', 'position': [1, 0.3, 0], 'rotation': [1, 0, 0, 1], "     \
    "'mass': 9},"                                                                                 \
    "{'name': 'rear', 'shape': 'wheel', 'position': [-1, 0.3, 0], 'rotation': [1, 0, 0, 1], "     \
    "'mass': 9},"                                                                                 \
    "{'name': 'bob', 'shape': 'ball', 'position': [1, 5, 9], 'velocity': [0, 0, 1], 'group': 3}," \
    "{'name': 'yoyo', 'shape': 'ball', 'position': [1, 5, 12], 'gravity_scale': 0.5},"            \
    "{'name': 'twin', 'shape': 'ball', 'position': [1, 5.1, 9], 'group': 3, 'restitution': 0.5}," \
    "{'name': 'ghost', 'shape': 'ball', 'position': [5, 1, 5], 'layer': 'noncolliding'},"         \
    "{'name': 'arm', 'shape': 'ball', 'position': [0.5, 4, -9]},"                                 \
    "{'name': 'ram', 'shape': 'ball', 'position': [0, 4, -12], 'mass': 2},"                       \
    "{'name': 'paddle', 'shape': 'ball', 'position': [9, 4, 0], 'motion': 'kinematic', 'spin': "  \
    "[0, 1, 0]},"                                                                                 \
    "{'name': 'blade', 'shape': 'ball', 'position': [10, 4, 0], 'motion': 'kinematic'}"

#define MACHINE_CONSTRAINTS                                                                    \
    "{'type': 'attach', 'a': 'cart', 'b': 'load'}, {'type': 'attach', 'a': 'paddle', 'b': "    \
    "'blade'},"                                                                                \
    "{'name': 'axle', 'type': 'hinge', 'a': 'cart', 'b': 'rear', 'axis': [0, 0, 1],"           \
    " 'motor': {'speed': -4, 'max_force': 30}},"                                               \
    "{'name': 'strut', 'type': 'suspension', 'a': 'cart', 'b': 'front', 'stiffness': 9000, "   \
    "'damping': 300,"                                                                          \
    " 'limits': [-0.1, 0.1]},"                                                                 \
    "{'name': 'line', 'type': 'rope', 'b': 'bob', 'at_a': [0, 6, 9]},"                         \
    "{'type': 'spring', 'b': 'yoyo', 'at_a': [0, 6, 12], 'stiffness': 400, 'damping': 9},"     \
    "{'type': 'ball', 'b': 'arm', 'at': [0, 4, -9], 'axis': [1, 0, 0], 'cone': 0.4, 'twist': " \
    "[-1, 1]},"                                                                                \
    "{'type': 'general', 'b': 'ram', 'linear_y': {'limits': [-1, 0], 'spring': {'stiffness': " \
    "50}},"                                                                                    \
    " 'linear_x': {'motor': {'position': 0.5, 'max_force': 1000}}}"

#define MACHINE_ENTITIES                                                                          \
    "{'name': 'paint', 'part': 'cart', 'material': {'color': [1, 0, 0]},"                         \
    " 'bindings': [{'key': 'w', 'constraint': 'axle', 'property': 'motor.speed', 'value': 7}]},"  \
    "{'name': 'flag', 'parent': 'paint', 'model': {'shape': 'cone'}, 'transform': {'scale': [1, " \
    "2, 1]}},"                                                                                    \
    "{'name': 'eye', 'part': 'cart', 'camera': {}}, {'name': 'lamp', 'light': {'type': 'spot'}}"

#define MACHINE                                                                \
    "{'cairn': 1, 'shapes': {'ball': {'type': 'sphere', 'radius': 0.2},"       \
    " 'wheel': {'type': 'cylinder', 'radius': 0.3, 'length': 1.2}},"           \
    " 'parts': [" MACHINE_PARTS "], 'constraints': [" MACHINE_CONSTRAINTS "]," \
    " 'app': {'cairn.scene': {'entities': [" MACHINE_ENTITIES "]}}}"

#endif
