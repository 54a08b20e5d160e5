#include "judge.h"

#include "generator.h"
#include "idle_parts.h"
#include "measures.h"

/* s. Long enough for a swing, a landing and a bounce, and for a shake to grow. */
#define WATCHED_TIME 2.0
/* s. Long enough for a landing, and short enough that few mechanisms are chaotic within it. */
#define COMPARED_TIME 0.2
enum { FINE_RATE = 1200, FINER_RATE = 2400 };

/* The energy at play is what the mechanism starts with in motion and in springs, and the most that
 * its fall releases. A structure that stands has none, so its weight times this share of its size
 * is added: it may then rise by 0.2% of a part's length. */
#define STANDING_LIFT 0.1
/* rad/s: 5 Hz. A spring that rings faster has under twelve steps to a cycle, and may be damped. */
#define FASTEST_KEPT_RINGING (2 * M_PI * 5)
/* Two runs are compared against the distance travelled. What stays put has none, so this share of
 * its size is added: it may then be off by 2% of a part's length. */
#define STANDING_TRAVEL 0.4
/* A comparison is skipped if the mechanism's own sensitivity uses this share of its tolerance. */
#define SENSITIVE_SHARE 0.25

const check_rule check_rules[CHECK_COUNT] = {
    /* No step is refused or reported as a failure, and no part runs away or ceases to be finite. */
    [CHECK_RUNS] = {"runs", 0, "faults"},
    /* Over the start. A swing or a bounce that comes back 2% higher can just be seen. */
    [CHECK_ENERGY_GAIN] = {"energy gain", 0.02, "of the energy at play"},
    /* Over the lowest so far, so that a dead landing cannot hide a later leap. It is wider since
     * contacts and joints may store a little and give it back. */
    [CHECK_ENERGY_REGAIN] = {"energy regain", 0.05, "of the energy at play"},
    /* Where nothing can dissipate it. That is 2.5% of the speed a second, as with poor bearings. */
    [CHECK_ENERGY_LOSS] = {"energy loss", 0.1, "of the energy at play"},
    /* Impulses are equal and opposite, so only rounding may change it. */
    [CHECK_MOMENTUM] = {"momentum", 1e-3, "of what its energy could give"},
    /* A free rotor that changes its speed by 1% in 2 s is as far off as a user would let pass. */
    [CHECK_ANGULAR_MOMENTUM] = {"angular momentum", 0.01, "of what its energy could give"},
    /* With a part across a fifth of the screen, this is a few pixels. */
    [CHECK_JOINT_GAP] = {"joint gap", 0.01, "of a part's length"},
    /* About a degree, which moves a part's middle by the gap above. */
    [CHECK_JOINT_ANGLE] = {"joint angle", 0.02, "rad"},
    /* A little over half a frame of the twelve that are compared. */
    [CHECK_FINE_STEPS] = {"fine steps", 0.05, "of the travel"},
    /* Ten times the idle part's share of its carrier's mass. */
    [CHECK_IDLE_PART] = {"idle part", 0.01, "of the travel"}};

static void record(verdict *result, check which, double figure) {
    result->figures[which] = figure;
    result->outcomes[which] = figure <= check_rules[which].tolerance ? PASSED : FAILED;
}

/* The lightest mass that an impulse at a point of the part can meet. */
static double least_effective_mass(const mechanism *machine, int index, dvec3 at) {
    if (index == THE_WORLD)
        return INFINITY;
    const mechanism_part *part = &machine->parts[index];
    dvec3 lever =
        dquat_rotate(dquat_conjugate(part->start.rotation), dvec3_sub(at, part->start.position));
    dvec3 inertia = part_inertia(part);
    double x = lever.x * lever.x, y = lever.y * lever.y, z = lever.z * lever.z;
    return 1 / (1 / part->mass + (y + z) / inertia.x + (x + z) / inertia.y + (x + y) / inertia.z);
}

static bool joint_can_dissipate(const mechanism *machine, const mechanism_joint *joint) {
    if (joint->type == LINK_ROPE || joint->is_limited || joint->cone > 0 || joint->damping > 0 ||
        joint->hold == HOLD_BRAKE)
        return true;
    if (joint->stiffness == 0)
        return false;
    double mobility = 1 / least_effective_mass(machine, joint->a, joint->at_a) +
                      1 / least_effective_mass(machine, joint->b, joint->at_b);
    return sqrt(joint->stiffness * mobility) > FASTEST_KEPT_RINGING;
}

static bool can_dissipate(const mechanism *machine, const film *run) {
    for (int i = 0; i < machine->joint_count; i++)
        if (joint_can_dissipate(machine, &machine->joints[i]))
            return true;
    return run->has_contact || mechanism_has_ground(machine) || machine->collides_with_itself;
}

static double energy_of(totals sum) {
    return sum.kinetic + sum.elastic + sum.gravitational;
}

static void judge_energy(const film *run, verdict *result) {
    const mechanism *machine = &result->machine;
    totals start = measure_totals(machine, &run->frames[0]);
    double highest = energy_of(start), lowest = highest, regain = 0, released = 0;
    for (int i = 1; i < run->count; i++) {
        totals now = measure_totals(machine, &run->frames[i]);
        highest = fmax(highest, energy_of(now));
        lowest = fmin(lowest, energy_of(now));
        regain = fmax(regain, energy_of(now) - lowest);
        released = fmax(released, start.gravitational - now.gravitational);
    }
    double at_play = start.kinetic + start.elastic + released +
                     start.mass * mechanism_gravity(machine) * STANDING_LIFT * machine->size;
    record(result, CHECK_ENERGY_GAIN, (highest - energy_of(start)) / at_play);
    record(result, CHECK_ENERGY_REGAIN, regain / at_play);
    if (!can_dissipate(machine, run))
        record(result, CHECK_ENERGY_LOSS, (energy_of(start) - lowest) / at_play);
}

/* Each is set against what the mechanism would have if all its energy moved it as one body. */
static void judge_momentum(const film *run, verdict *result) {
    totals start = measure_totals(&result->machine, &run->frames[0]);
    double linear = 0, angular = 0, energy = energy_of(start);
    for (int i = 1; i < run->count; i++) {
        totals now = measure_totals(&result->machine, &run->frames[i]);
        linear = fmax(linear, distance_between(now.momentum, start.momentum));
        angular = fmax(angular, distance_between(now.angular_momentum, start.angular_momentum));
    }
    record(result, CHECK_MOMENTUM, linear / sqrt(2 * energy * start.mass));
    record(result, CHECK_ANGULAR_MOMENTUM, angular / sqrt(2 * energy * start.inertia));
}

static void judge_joints(const film *run, verdict *result) {
    const mechanism *machine = &result->machine;
    joint_error worst = {0};
    for (int i = 0; i < run->count; i++)
        for (int joint = 0; joint < machine->joint_count; joint++) {
            joint_error error = measure_joint(machine, &run->frames[i], joint);
            if (error.gap > worst.gap)
                result->worst_joints[CHECK_JOINT_GAP] = joint;
            if (error.angle > worst.angle)
                result->worst_joints[CHECK_JOINT_ANGLE] = joint;
            worst = (joint_error){fmax(worst.gap, error.gap), fmax(worst.angle, error.angle)};
        }
    record(result, CHECK_JOINT_GAP, worst.gap / machine->size);
    record(result, CHECK_JOINT_ANGLE, worst.angle);
}

/* How far the worst part of `run` ends from its place in `reference`, as a share of the longest
 * path that any part takes there. A part's turn counts at its rim, against its own turning too. */
static double deviation(const mechanism *machine, const film *run, const film *reference) {
    int last = (int)lround(COMPARED_TIME * RATE);
    if (run->count <= last || reference->count <= last)
        return INFINITY;
    double travel = 0, turning[MOST_PARTS] = {0}, worst = 0;
    for (int part = 0; part < machine->part_count; part++) {
        double path = 0;
        for (const frame *now = reference->frames; now < reference->frames + last; now++) {
            path += distance_between(now[0].parts[part].position, now[1].parts[part].position);
            turning[part] += dvec3_length(now->parts[part].spin) / RATE;
        }
        travel = fmax(travel, path);
    }
    travel += STANDING_TRAVEL * machine->size;
    for (int part = 0; part < machine->part_count; part++) {
        const part_motion *got = &run->frames[last].parts[part];
        const part_motion *wanted = &reference->frames[last].parts[part];
        double radius = part_radius(&machine->parts[part]);
        double turn = angle_between_rotations(got->rotation, wanted->rotation);
        worst = fmax(worst, distance_between(got->position, wanted->position) / travel);
        worst = fmax(worst, radius * turn / (travel + radius * turning[part]));
    }
    return worst;
}

/* The deviation of a new run of `variant`, over the parts of `machine`. */
static double deviation_of_run(const cairn_physics *physics, const mechanism *machine,
                               const mechanism *variant, int rate, const film *reference) {
    film run = film_mechanism(physics, variant, rate, COMPARED_TIME);
    double figure = deviation(machine, &run, reference);
    film_release(&run);
    return figure;
}

static bool is_sensitive(check which, double figure) {
    return figure > SENSITIVE_SHARE * check_rules[which].tolerance;
}

static void judge_fine_steps(const cairn_physics *physics, const film *run, const film *fine,
                             verdict *result) {
    const mechanism *machine = &result->machine;
    if (is_sensitive(CHECK_FINE_STEPS,
                     deviation_of_run(physics, machine, machine, FINER_RATE, fine)))
        result->outcomes[CHECK_FINE_STEPS] = SKIPPED;
    else
        record(result, CHECK_FINE_STEPS, deviation(machine, run, fine));
}

/* A change is excused only if fine steps show that the idle part truly makes one. */
static void judge_idle_part(const cairn_physics *physics, const film *run, const film *fine,
                            int rate, verdict *result) {
    const mechanism *machine = &result->machine;
    mechanism with_idle = *machine;
    result->idle_part = add_idle_part(result->seed, &with_idle);
    record(result, CHECK_IDLE_PART, deviation_of_run(physics, machine, &with_idle, rate, run));
    if (result->outcomes[CHECK_IDLE_PART] == FAILED &&
        is_sensitive(CHECK_IDLE_PART,
                     deviation_of_run(physics, machine, &with_idle, FINE_RATE, fine)))
        result->outcomes[CHECK_IDLE_PART] = SKIPPED;
}

void judge_seed(const cairn_physics *physics, uint64_t seed, int rate, verdict *result) {
    *result = (verdict){.seed = seed};
    generate_mechanism(seed, &result->machine);
    film run = film_mechanism(physics, &result->machine, rate, WATCHED_TIME);
    result->fault = run.fault;
    record(result, CHECK_RUNS, run.fault.message[0] != 0);
    if (result->outcomes[CHECK_RUNS] == PASSED) {
        judge_energy(&run, result);
        if (result->machine.setting == SETTING_FREE)
            judge_momentum(&run, result);
        judge_joints(&run, result);
        film fine = film_mechanism(physics, &result->machine, FINE_RATE, COMPARED_TIME);
        judge_fine_steps(physics, &run, &fine, result);
        judge_idle_part(physics, &run, &fine, rate, result);
        film_release(&fine);
    }
    film_release(&run);
}

bool verdict_failed(const verdict *result) {
    for (check which = 0; which < CHECK_COUNT; which++)
        if (result->outcomes[which] == FAILED)
            return true;
    return false;
}

void verdict_print(const verdict *result, FILE *file) {
    const mechanism *machine = &result->machine;
    fprintf(file, "seed %llu: %s, %s, %d parts of %.2g m, %.0f to 1%s%s",
            (unsigned long long)result->seed, family_names[machine->family],
            setting_names[machine->setting], machine->part_count, machine->size,
            mechanism_heaviest(machine) / mechanism_lightest(machine),
            machine->is_fast ? ", fast" : "", machine->is_bouncy ? ", bouncy" : "");
    for (check which = 0; which < CHECK_COUNT; which++) {
        if (result->outcomes[which] != FAILED)
            continue;
        if (which == CHECK_RUNS) {
            fprintf(file, "; %s", result->fault.message);
            continue;
        }
        fprintf(file, "; %s %.3g > %g", check_rules[which].name, result->figures[which],
                check_rules[which].tolerance);
        if (which == CHECK_JOINT_GAP || which == CHECK_JOINT_ANGLE)
            fprintf(file, " (j%d)", result->worst_joints[which]);
        if (which == CHECK_IDLE_PART)
            fprintf(file, " (%s)", result->idle_part);
    }
    fputc('\n', file);
}
