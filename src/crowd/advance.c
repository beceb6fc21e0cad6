/* What happens between two times: the events that pass, and the way that clips carry instances. */
#include "../spatial/record.h"
#include "mix.h"

/* During a fade, travel is summed in pieces of at most so many seconds, up to so many pieces. */
#define LONGEST_PIECE (1 / 120.0)
enum { MOST_PIECES = 512 };

typedef struct event_search {
  vector *events;
  const ib_figure *figure;
  uint32_t index;
  double from, to;
} event_search;

/* Adds an event for each cycle from one to another, at a time that is kept within a span. */
static bool add_events(const event_search *search, const track *playing, int32_t event,
                       double in_clip, const double cycles[2], const double span[2]) {
  const double count = cycles[1] - cycles[0] + 1;
  if (!(count >= 1)) return true;
  vector *events = search->events;
  if (count > INT32_MAX ||
      !vector_reserve(events, events->count + (uint32_t)count, sizeof(ib_event)))
    return false;
  const double period = copysign(search->figure->clips[playing->clip].duration, playing->speed);
  for (uint32_t k = 0; k < (uint32_t)count; k++) {
    const double time = (in_clip + (cycles[0] + k) * period - playing->offset) / playing->speed;
    ((ib_event *)events->items)[events->count++] = (ib_event){
        lesser(greater(span[0], time), span[1]), search->index, (uint32_t)playing->clip, event};
  }
  return true;
}

/* The events of a track's own clip, from the search's start to `end`. One that falls on the end of
 * a step belongs to that step, by a margin that rounding cannot cross, and so comes exactly once.
 */
static bool find_in_clip(const event_search *search, const track *playing, double end) {
  const ib_clip *clip = clip_of(search->figure, playing->clip);
  const double rounding = 1e-7 + fabs(search->from) * 0x1p-44;
  if (!clip || playing->speed == 0 || playing->started_at >= search->to - rounding) return true;
  const bool is_fresh = playing->started_at >= search->from - rounding;
  const double span[2] = {greater(search->from, playing->started_at), end};
  const bool loops = clip->loops && !playing->has_next;
  /* Played backwards, all times are negated. */
  const double way = playing->speed > 0 ? 1 : -1;
  const double last = way > 0 ? clip->duration : 0;
  const double low = way * leading_layer(playing, span[0]).time;
  const double high = way * leading_layer(playing, end).time + EVENT_SLACK;

  for (uint32_t k = 0; k < clip->event_count; k++) {
    const double at = way * clip->events[k];
    const bool counts_at_start = is_fresh && clip->events[k] != last;
    const double after = low + (counts_at_start ? -EVENT_SLACK : EVENT_SLACK);
    const double cycles[2] = {loops ? floor((after - at) / clip->duration) + 1 : at <= after,
                              loops ? floor((high - at) / clip->duration) : -(at > high)};
    if (!add_events(search, playing, (int32_t)k, clip->events[k], cycles, span)) return false;
  }
  const bool finishes = !loops && last <= high && (is_fresh || last > low + EVENT_SLACK);
  return !finishes || add_events(search, playing, IB_FINISHED, last, (double[]){0, 0}, span);
}

static bool find_in_track(const event_search *search, track *playing) {
  ib_track_catch_up(playing, search->figure, search->from);
  for (; playing->has_next && search->to >= playing->next_at - CLIP_SLACK;
       ib_track_follow(playing, search->figure)) {
    if (!find_in_clip(search, playing, playing->next_at)) return false;
  }
  return find_in_clip(search, playing, search->to);
}

static bool sort_events(vector *events, double from, double to) {
  const uint32_t count = events->count;
  if (count < 2) return true;
  sort_item *items = ib_heap_resize(NULL, (uint64_t)count * (2 * sizeof *items + sizeof(ib_event)));
  if (!items) return false;
  ib_event *unsorted = memcpy(items + 2 * count, events->items, count * sizeof *unsorted);
  for (uint32_t k = 0; k < count; k++) {
    const double share = lesser(greater(0, (unsorted[k].time - from) / (to - from)), 1);
    items[k] = (sort_item){(uint32_t)(share * UINT32_MAX), k};
  }
  ib_sort(items, items + count, count);
  for (uint32_t k = 0; k < count; k++) ((ib_event *)events->items)[k] = unsorted[items[k].index];
  ib_heap_free(items);
  return true;
}

/* Adds how far a layer's clip has travelled by a time, in all its cycles, times a factor. */
static void add_travel(double way[3], const ib_figure *figure, const layer *each, double time,
                       double factor) {
  const ib_clip *clip = clip_of(figure, each->clip);
  const ib_rig *rig = figure->rigs[0].rig;
  if (!clip || !rig->timelines[each->clip].travel) return;
  const double cycles = clip->loops && !each->once ? floor(time / clip->duration) : 0;
  const double shares[2] = {share_of(figure, each->clip, time - cycles * clip->duration), 1};
  for (int k = 0; k < 2; k++) {
    const key_moment at = ib_locate(rig, each->clip, shares[k]);
    const float *travel = rig->timelines[each->clip].travel + 2 * at.keyframe;
    for (int axis = 0; axis < 2; axis++) {
      const double along = travel[axis] + (travel[axis + 2] - travel[axis]) * (double)at.blend;
      way[2 * axis] += along * factor * (k ? cycles : 1);
    }
  }
}

/* Each clip carries the instance by its weight, which within one piece is taken as constant. */
static void travel_in_pieces(double way[3], const track *body, const ib_figure *figure, double from,
                             double to, uint32_t pieces) {
  const double half = (to - from) / pieces / 2;
  for (uint32_t piece = 0; piece < pieces && to > from; piece++) {
    layer layers[MOST_LAYERS];
    const uint32_t count = ib_track_layers(body, figure, from + (2 * piece + 1) * half, layers);
    for (const layer *each = layers; each < layers + count; each++) {
      add_travel(way, figure, each, each->time + half * each->speed, each->weight);
      add_travel(way, figure, each, each->time - half * each->speed, -each->weight);
    }
  }
}

static void carry_instance(ib_crowd *self, uint32_t index, track *body, double from, double to) {
  const ib_figure *figure = figure_at(self, index);
  double way[3] = {0};
  for (ib_track_catch_up(body, figure, from);; ib_track_follow(body, figure)) {
    const double end = body->has_next ? lesser(to, body->next_at) : to;
    const double faded = lesser(greater(from, body->fade_start + body->fade), end);
    const double pieces = lesser(MOST_PIECES, ceil((faded - from) / LONGEST_PIECE));
    if (pieces >= 1) travel_in_pieces(way, body, figure, from, faded, (uint32_t)pieces);
    travel_in_pieces(way, body, figure, faded, end, 1);
    if (!body->has_next || end == to) break;
    from = greater(from, end);
  }

  record_store *store = &self->buffer->store;
  float *record = store_record(store, index);
  if ((way[0] == 0 && way[2] == 0) || !record_is_valid(record, self->buffer->rotated)) return;
  double place[3];
  record_place(record, self->buffer->rotated, way, place);
  const f32x4 position = {(float)place[0], (float)place[1], (float)place[2]};
  if (lanes(is_finite(position)) != ALL_LANES) return;
  store_some(record + POSITION, position, 3);
  changes_mark_moved(&store->changes, index);
}

bool ib_crowd_step(ib_crowd *self, double from, double to) {
  const uint32_t count = to > from ? self->buffer->store.count : 0;
  playback state;
  self->events.count = 0;
  /* All that can fail comes before any move. */
  for (uint32_t index = 0; index < count; index++) {
    const event_search search = {&self->events, figure_at(self, index), index, from, to};
    if (!search.figure) continue;
    ib_playback_read(self, index, &state);
    if (!find_in_track(&search, &state.body) ||
        (state.above.mask && !find_in_track(&search, &state.above)))
      return false;
  }
  if (!sort_events(&self->events, from, to)) return false;
  for (uint32_t index = 0; self->travels && index < count; index++) {
    if (!figure_at(self, index)) continue;
    ib_playback_read(self, index, &state);
    carry_instance(self, index, &state.body, from, to);
  }
  return true;
}
