/* The settings of a world. */
#include "model/ranges.h"
#include "model/schema.h"

#define SETTING(key, kind, member) STORED(key, kind, settings, member)

static const property gravity = {SETTING("gravity", VECTOR, gravity), .unit = "m/s²",
                                 EITHER_WAY(LARGEST_RATE), .standard = {0, -9.81, 0},
                                 .help = "The acceleration of everything that is dynamic."};

static const property rate = {
    SETTING("rate", NUMBER, rate), .unit = "1/s", .low = 1, .high = 1e5, .standard = {60},
    .help = "Steps a second."};

static const property sleep = {
    SETTING("sleep", BOOLEAN, sleep), .high = 1, .standard = {true},
    .help = "What has come to rest is no longer stepped, until something wakes it."};

static const property wind = {SETTING("wind", VECTOR, wind), .unit = "m/s",
                              EITHER_WAY(FASTEST_SPEED),
                              .help = "The velocity of the air, which drag and aero forces feel."};

static const property epoch_step = {SETTING("step", INTEGER, epoch_step), .high = COUNTER_LIMIT,
                                    .help = "The step at which the rate last changed."};

static const property epoch_time = {SETTING("time", NUMBER, epoch_time), .unit = "s",
                                    .high = LATEST_TIME, .help = "The time at that step."};

static const property epoch = {.name = "epoch",
                               .type = CAIRN_PROPERTY_OBJECT,
                               .flags = CAIRN_PROPERTY_INTERNAL,
                               .members = PROPERTIES(&epoch_step, &epoch_time),
                               .help = "From when the present rate counts the time."};

static const schema settings_schema = {.properties =
                                           PROPERTIES(&gravity, &rate, &sleep, &wind, &epoch)};

static const settings blank_settings;

const family settings_family = {.noun = "settings",
                                .plural = "settings",
                                .schemas = (const schema *const[]){&settings_schema},
                                .schema_count = 1,
                                .size = sizeof(settings),
                                .blank = &blank_settings};
