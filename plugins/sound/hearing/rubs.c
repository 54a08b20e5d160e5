#include "rubs.h"

#include "shortlist.h"

#include <formats/list.h>

enum { PARTS_TRIED_IN_A_STEP = 16, MOST_CONTACTS_OF_A_PART = 8 };
#define SLOWEST_RUB 0.03f  /* m/s: anything slower is the solver settling */
#define FASTEST_RUB 100.0f /* m/s: anything faster sounds the same */
/* Beside a hit of the same mass and speed. */
#define SLIDING_LOUDNESS 0.45f
#define ROLLING_LOUDNESS 0.3f

typedef struct heard_rub {
    cairn_id part, other; /* if either rolls, `part` does */
    double place[3];
    float sliding_speed, rolling_speed, turn_rate;
    float sliding_rank, rolling_rank; /* each with its loudness in it */
} heard_rub;

typedef struct rub_pass {
    const audition *now;
    shortlist loudest;
    heard_rub chosen[MOST_RUB_CUES];
} rub_pass;

/* A part's origin stands in for its centre of mass, which the state does not give. */
static vec3 arm_to(const cairn_part_state *part, const double place[3]) {
    return dvec3_between(dvec3_load(part->position), dvec3_load(place));
}

static vec3 velocity_at(const cairn_part_state *part, const double place[3]) {
    return vec3_add(vec3_load(part->velocity),
                    vec3_cross(vec3_load(part->spin), arm_to(part, place)));
}

static float length_across(vec3 vector, vec3 normal) {
    return vec3_length(vec3_cross(vector, normal));
}

static float rank_of(const audition *now, const double place[3], float force, float speed,
                     float loudness) {
    float weight = loudness * loudness * loudness * loudness * force / STANDARD_GRAVITY;
    return speed > SLOWEST_RUB ? audition_rank(now, place, weight * speed * speed * speed) : 0;
}

static heard_rub measure(const audition *now, const cairn_part_state *part,
                         const cairn_part_state *other, const cairn_contact *contact) {
    const double *place = contact->points[0].position;
    vec3 normal = vec3_load(contact->normal);
    vec3 slip = vec3_sub(velocity_at(part, place), velocity_at(other, place));
    vec3 spin = vec3_sub(vec3_load(part->spin), vec3_load(other->spin));
    float radius = fabsf(vec3_dot(arm_to(part, place), normal));
    heard_rub heard = {.part = part->id,
                       .other = other->id,
                       .place = {place[0], place[1], place[2]},
                       .sliding_speed = minimum(length_across(slip, normal), FASTEST_RUB),
                       .turn_rate = length_across(spin, normal)};
    heard.rolling_speed = minimum(heard.turn_rate * radius, FASTEST_RUB);
    heard.sliding_rank = rank_of(now, place, vec3_length(vec3_load(contact->friction)),
                                 heard.sliding_speed, SLIDING_LOUDNESS);
    if (heard.rolling_speed > SLOWEST_RUB && audition_part(now, part).is_round)
        heard.rolling_rank = rank_of(now, place, contact->impulse * (float)now->status.rate,
                                     heard.rolling_speed, ROLLING_LOUDNESS);
    return heard;
}

/* The same for either order of the two. */
static uint64_t key_of(const heard_rub *heard) {
    cairn_id low = heard->part < heard->other ? heard->part : heard->other;
    return (low << 32 ^ (heard->part + heard->other - low)) | (uint64_t)1 << 63;
}

static bool is_chosen(const rub_pass *pass, const heard_rub *heard) {
    FOR_EACH_OF (each, pass->chosen, pass->loudest.count)
        if (key_of(each) == key_of(heard))
            return true;
    return false;
}

static void try_part(rub_pass *pass, cairn_id id) {
    const cairn_heard_step *step = pass->now->step;
    cairn_part_state part, other;
    cairn_contact contacts[MOST_CONTACTS_OF_A_PART];
    if (!step->physics->read_part(step->world, id, &part) || part.flags & CAIRN_PART_ASLEEP)
        return;
    size_t count = step->contacts->contacts(step->world, id, contacts, COUNT_OF(contacts));
    FOR_EACH_OF (contact, contacts, count < COUNT_OF(contacts) ? count : COUNT_OF(contacts)) {
        if (!contact->point_count || !step->physics->read_part(step->world, contact->other, &other))
            continue;
        heard_rub heard = measure(pass->now, &part, &other, contact);
        float rank = heard.sliding_rank + heard.rolling_rank;
        if (shortlist_wants(&pass->loudest, rank) && !is_chosen(pass, &heard))
            pass->chosen[shortlist_add(&pass->loudest, rank)] = heard;
    }
}

/* Every moving part, if there is room. Otherwise the nearest, and a share of the rest that is
 * another each time. */
static void draw_roster(const audition *now, rub_search *search) {
    buffer_clear(&search->moved);
    LIST_READ(&search->moved, cairn_moved_part, now->step->contacts->moved_parts, now->step->world);
    const cairn_moved_part *moved = LIST_ITEMS(&search->moved, cairn_moved_part);
    size_t count = LIST_COUNT(&search->moved, cairn_moved_part), stride = 1;
    if (count > ROSTER_SIZE) {
        shortlist nearest = {.capacity = LONGEST_SHORTLIST};
        FOR_EACH_OF (each, moved, count) {
            float rank = audition_rank(now, each->position, 1);
            if (shortlist_wants(&nearest, rank))
                search->roster[shortlist_add(&nearest, rank)] = each->id;
        }
        search->roster_count = nearest.count;
        stride = count / (ROSTER_SIZE - LONGEST_SHORTLIST) + 1;
    }
    for (size_t i = search->rosters_drawn++ % stride; i < count; i += stride)
        search->roster[search->roster_count++] = moved[i].id;
}

static rub_cue cue_for(const audition *now, const heard_rub *heard, float rank) {
    float sliding = sqrtf(sqrtf(heard->sliding_rank)), rolling = sqrtf(sqrtf(heard->rolling_rank));
    return (rub_cue){.key = key_of(heard),
                     .level = audition_level(now, heard->place, rank, 1),
                     .bodies = {audition_body(now, heard->part), audition_body(now, heard->other)},
                     .sliding_share = sliding / (sliding + rolling),
                     .sliding_speed = heard->sliding_speed * now->speed,
                     .rolling_speed = heard->rolling_speed * now->speed,
                     .turn_rate = heard->turn_rate * now->speed};
}

void hear_rubs(const audition *now, rub_search *search, cue_sheet *sheet) {
    if (!now->step->contacts)
        return;
    rub_pass pass = {.now = now, .loudest.capacity = MOST_RUB_CUES};
    FOR_EACH_OF (part, search->followed, search->followed_count)
        try_part(&pass, *part);
    if (!search->roster_count)
        draw_roster(now, search);
    for (int tried = 0; tried < PARTS_TRIED_IN_A_STEP && search->roster_count; tried++)
        try_part(&pass, search->roster[--search->roster_count]);

    search->followed_count = pass.loudest.count;
    for (size_t i = 0; i < pass.loudest.count; i++) {
        search->followed[i] = pass.chosen[i].part;
        sheet->rubs[sheet->rub_count++] = cue_for(now, &pass.chosen[i], pass.loudest.scores[i]);
    }
}

void rub_search_release(rub_search *self) {
    buffer_release(&self->moved);
}
