/* When a guest takes its steps. They arrive in bursts, so it keeps a few in hand and plays them out
 * by its own clock, a little faster the more of them there are. */
#include "client/client.h"

/* Seconds of steps in hand that cause no hurry: what one packet brings. */
static const double CUSHION = 0.04;
/* With so many seconds more in hand, the pace is doubled. Below that it rises as the square, so
 * that ordinary jitter leaves it all but even. */
static const double DOUBLING_LAG = 0.25;
/* Seconds behind: beyond the first it steps flat out, and says so until it is within the second. */
static const double FAR_BEHIND = 1, CAUGHT_UP = 0.3;
/* A world that is this many seconds behind, and gains nothing in as many again, needs a checkpoint.
 */
static const double HOPELESS_LAG = 2;

/* The share of its error by which each packet corrects the estimate of the host's step. */
static const double STEP_GAIN = 0.1;
/* Seconds by which that estimate may run ahead of the news, as it does when the host is slow. */
static const double LONGEST_GUESS = 0.15;
/* Seconds that a command allows for packets that wait their turn, at both ends. */
static const double SENDING_MARGIN = 0.025;

static double steps_per_second(const client *self) {
    return world_status(self->world).rate * self->room->status.speed;
}

double pace_lag(const client *self) {
    const follower *past = &self->past;
    double arrived_at = self->now;
    if (past->next < past->events.size)
        memcpy(&arrived_at, past->events.data + past->next, sizeof arrived_at);
    return fmax(self->now - arrived_at, (double)past->steps / steps_per_second(self));
}

bool pace_step_is_due(client *self) {
    follower *past = &self->past;
    double lag = pace_lag(self), period = 1 / steps_per_second(self);
    if (past->worst_lag > 0 || past->is_stale ||
        world_run(self->world).state != CAIRN_RUN_PLAYING) {
        past->step_at = self->now;
        return true;
    }
    /* A step never waits for longer than the one before it lasts, even if the speed has changed. */
    past->step_at = fmin(past->step_at, self->now + period);
    if (past->step_at > self->now) {
        room_wake_at(self->room, past->step_at);
        return false;
    }
    double hurry = fmax(0, lag - fmax(CUSHION, period)) / DOUBLING_LAG;
    /* A step that arrived late delays those after it too, and that is how the cushion grows. One
     * that waited for a slow caller is made up for. */
    double arrived_at;
    memcpy(&arrived_at, past->events.data + past->next, sizeof arrived_at);
    past->step_at = fmax(past->step_at, arrived_at) + period / (1 + hurry * hurry);
    return true;
}

static void estimate_input_step(client *self) {
    follower *past = &self->past;
    cairn_room_status *status = &self->room->status;
    const channel *stream = &self->wire.stream;
    double rate = steps_per_second(self);
    double newest = (double)(world_status(self->world).step + past->steps);
    past->host_step += (self->now - past->host_step_at) * rate;
    past->host_step_at = self->now;
    if (past->has_new_step)
        past->host_step += STEP_GAIN * (newest - past->host_step);
    past->has_new_step = false;
    double slack = fmax(1, LONGEST_GUESS * rate);
    past->host_step = fmin(fmax(past->host_step, newest - slack), newest + slack);
    bool is_playing = !past->is_stale && world_run(self->world).state == CAIRN_RUN_PLAYING;
    if (!is_playing)
        past->host_step = newest;
    double delay = stream->round_trip + 2 * stream->deviation + SENDING_MARGIN;
    status->round_trip = stream->round_trip;
    double step = is_playing ? fmax(newest, ceil(past->host_step + delay * rate)) : newest;
    /* While the run goes forward, so does the prediction that is drawn from this. */
    if (is_playing && newest >= past->newest_step)
        step = fmax(step, (double)status->input_step);
    past->newest_step = is_playing ? newest : INFINITY;
    status->input_step = (uint64_t)step;
}

bool pace_review(client *self) {
    follower *past = &self->past;
    estimate_input_step(self);
    if (past->is_stale) {
        room_set_phase(
            self->room, CAIRN_ROOM_DOWNLOADING,
            past->download_size ? (double)past->download.size / (double)past->download_size : 0);
        past->judged_at = self->now;
        past->judged_lag = INFINITY;
        return true;
    }
    double lag = pace_lag(self), period = 1 / steps_per_second(self);
    if (lag > FAR_BEHIND + period || (past->worst_lag > 0 && lag > CAUGHT_UP + period))
        past->worst_lag = fmax(past->worst_lag, lag);
    else
        past->worst_lag = 0;
    if (past->worst_lag > 0)
        room_set_phase(self->room, CAIRN_ROOM_CATCHING_UP, 1 - lag / past->worst_lag);
    else
        room_set_phase(self->room, CAIRN_ROOM_LIVE, 1);
    if (self->now - past->judged_at < HOPELESS_LAG)
        return true;
    bool is_hopeless = past->judged_lag > HOPELESS_LAG + period && lag >= past->judged_lag;
    past->judged_at = self->now;
    past->judged_lag = lag;
    return !is_hopeless;
}
