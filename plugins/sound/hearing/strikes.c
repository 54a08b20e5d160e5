#include "strikes.h"

#include "shortlist.h"

#include <formats/array.h>

/* In m/s. The physics reports a hit only above the first. Between the two, the start of a contact
 * is heard as a tap, which is all that dominoes and marbles make. */
#define SLOWEST_HIT 1.0f
#define SLOWEST_TAP 0.08f
/* In a world's first steps, all that rests on anything begins a contact. */
enum { SETTLING_STEPS = 3 };
#define BREAK_SPEED 8.0f   /* m/s: a break is as loud as a hit of its impulse at this speed */
#define FASTEST_HIT 100.0f /* m/s: a faster one sounds no sharper */

typedef struct heard_event {
    const cairn_event *event;
    float speed;
} heard_event;

static float inverse_mass(const audition *now, cairn_id id) {
    cairn_part_state part;
    bool is_free = now->step->physics->read_part(now->step->world, id, &part) &&
                   part.flags & CAIRN_PART_DYNAMIC && part.mass > 0;
    return is_free ? 1 / part.mass : 0;
}

/* The change of speed that its impulse made, less what it takes to carry a part's weight. */
static float tap_speed(const audition *now, const cairn_event *event) {
    float weight = STANDARD_GRAVITY / (float)now->status.rate * fabsf(event->normal[1]);
    float speed =
        event->impulse * (inverse_mass(now, event->a) + inverse_mass(now, event->b)) - weight;
    return speed > SLOWEST_TAP ? minimum(speed, SLOWEST_HIT) : 0;
}

static float rank_at(const audition *now, const cairn_event *event, float speed) {
    return audition_rank(now, event->point, event->impulse * speed * speed);
}

/* Zero for an event that makes no sound, or none that could be among the loudest. */
static float speed_of(const audition *now, const cairn_event *event, const shortlist *loudest) {
    if (event->type == CAIRN_EVENT_HIT)
        return event->speed;
    if (event->type == CAIRN_EVENT_BREAK)
        return BREAK_SPEED;
    bool is_tap = event->type == CAIRN_EVENT_CONTACT_BEGIN && event->speed == 0 &&
                  now->status.step > SETTLING_STEPS;
    return is_tap && shortlist_wants(loudest, rank_at(now, event, SLOWEST_HIT))
               ? tap_speed(now, event)
               : 0;
}

static strike_cue cue_for(const audition *now, heard_event heard, float rank) {
    const cairn_event *event = heard.event;
    bool is_break = event->type == CAIRN_EVENT_BREAK;
    cairn_constraint_state broken = {0};
    if (is_break)
        now->step->physics->read_constraint(now->step->world, event->a, &broken);
    return (strike_cue){.level = audition_level(now, event->point, rank, 1),
                        .bodies = {audition_body(now, is_break ? broken.a : event->a),
                                   audition_body(now, is_break ? broken.b : event->b)},
                        .speed = minimum(heard.speed, FASTEST_HIT),
                        .is_break = is_break};
}

void hear_strikes(const audition *now, cue_sheet *sheet) {
    shortlist loudest = {.capacity = MOST_STRIKE_CUES};
    heard_event chosen[MOST_STRIKE_CUES];
    size_t count;
    const cairn_event *events = now->step->physics->events(now->step->world, &count);
    FOR_EACH_OF (event, events, count) {
        float speed = speed_of(now, event, &loudest);
        float rank = speed > 0 ? rank_at(now, event, speed) : 0;
        if (shortlist_wants(&loudest, rank))
            chosen[shortlist_add(&loudest, rank)] = (heard_event){event, speed};
    }
    for (size_t i = 0; i < loudest.count; i++)
        sheet->strikes[sheet->strike_count++] = cue_for(now, chosen[i], loudest.scores[i]);
}
