/* The worlds that the tests start from, each seen from the front. */
#ifndef TESTS_EDITOR_WORLDS_H
#define TESTS_EDITOR_WORLDS_H

#define GROUND "{\"name\": \"ground\", \"layer\": \"terrain\", \"shape\": {\"type\": \"plane\"}}"
#define CUBE "\"shape\": {\"type\": \"box\", \"size\": [1, 1, 1]}"
#define EYE "{\"name\": \"eye\", \"camera\": {\"position\": [0, 5, 12], \"target\": [0, 1, 0]}}"
#define WORLD(parts, constraints)                                                       \
    "{\"cairn\": 1, \"parts\": [" GROUND ", " parts "], \"constraints\": [" constraints \
    "], \"app\": {\"cairn.scene\": {\"entities\": [" EYE "]}}}"

/* A double pendulum: it never rests, and the least difference grows. */
#define PENDULUM_WORLD                                                                        \
    WORLD("{\"name\": \"upper\", " CUBE ", \"position\": [1.5, 5, 0]}, "                      \
          "{\"name\": \"lower\", " CUBE ", \"position\": [3, 5, 0]}",                         \
          "{\"type\": \"hinge\", \"b\": \"upper\", \"at\": [0, 5, 0], \"axis\": [0, 0, 1]}, " \
          "{\"type\": \"hinge\", \"a\": \"upper\", \"b\": \"lower\", \"at\": [1.5, 5, 0], "   \
          "\"axis\": [0, 0, 1]}")

/* An arm that stays level only while its hinge, limits and all, holds it to its base. */
#define MACHINE_WORLD                                                                    \
    WORLD("{\"name\": \"base\", " CUBE ", \"position\": [-3, 0.5, 0]}, "                 \
          "{\"name\": \"arm\", " CUBE ", \"mass\": 10, \"position\": [-2, 2, 0]}",       \
          "{\"name\": \"elbow\", \"type\": \"hinge\", \"a\": \"base\", \"b\": \"arm\", " \
          "\"at\": [-3, 2, 0], \"axis\": [0, 0, 1], \"limits\": [-0.01, 0.01]}")

/* It has the part that faulty_physics.c picks on. */
#define BOB_WORLD WORLD("{\"name\": \"bob\", " CUBE ", \"position\": [0, 3, 0]}", "")

#define TWO_CUBES_WORLD \
    WORLD("{" CUBE ", \"position\": [-0.6, 0.5, 0]}, {" CUBE ", \"position\": [0.6, 0.5, 0]}", "")

/* Two thrusters that one key works opposite ways. */
#define FANS_WORLD                                                                       \
    "{\"cairn\": 1, \"parts\": [{\"name\": \"pod\", " CUBE "}], \"forces\": [" FAN(      \
        "left") ", " FAN("right") "], "                                                  \
                                  "\"app\": {\"cairn.scene\": {\"entities\": [" FAN_KEY( \
                                      "left", "2") ", " FAN_KEY("right", "-2") "]}}}"
#define FAN(name) \
    "{\"name\": \"" name "\", \"type\": \"thrust\", \"part\": \"pod\", \"force\": [0, 1, 0]}"
#define FAN_KEY(name, value)                              \
    "{\"bindings\": [{\"key\": \"w\", \"force\": \"" name \
    "\", \"property\": \"throttle\", \"value\": " value "}]}"

#endif
