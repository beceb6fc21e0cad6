#include "spatial_index.h"

#include "tree.h"
#include "tree_edit.h"

enum {
  /* Below this, testing every record is as quick as keeping a tree. */
  FEWEST_RECORDS = 512,
  /* In scans of one record, as measured with a million: for each record built in, for each that is
   * followed to another leaf, and for each that has moved within its own. */
  BUILD_COST = 12,
  MOVE_COST = 130,
  STAY_COST = 50,
  /* Fewer moves than this say little about the next. */
  TELLING_MOVES = 64,
  /* At worst, one useless build follows scans that cost eight times as much. */
  MOST_PATIENCE = 8,
};

/* The head of a list of every spatial index that has a tree. */
static spatial_index *first_with_tree;

static void drop_tree(spatial_index *index) {
  index->savings = 0;
  if (!index->tree) return;
  ib_tree_free(index->tree);
  index->tree = NULL;
  *(index->previous ? &index->previous->next : &first_with_tree) = index->next;
  if (index->next) index->next->previous = index->previous;
}

static bool drop_all_trees(void) {
  const bool any = first_with_tree;
  while (first_with_tree) drop_tree(first_with_tree);
  return any;
}

void ib_index_reset(spatial_index *index) {
  drop_tree(index);
  *index = (spatial_index){0};
}

static void lose_patience(spatial_index *index) {
  index->patience = (uint8_t)least_of(index->patience * 2U, MOST_PATIENCE);
}

static void build_tree(spatial_index *index, const record_store *store, bool rotated) {
  index->savings = 0;
  index->credit = INFINITY;
  index->tree = ib_tree_build(store, rotated);
  if (!index->tree) {
    lose_patience(index);
    return;
  }
  index->previous = NULL;
  index->next = first_with_tree;
  if (index->next) index->next->previous = index;
  first_with_tree = index;
}

/* False when out of memory. */
static bool follow_moves(spatial_index *index, const record_store *store, bool rotated,
                         uint32_t moves) {
  if (index->version == store->changes.version) return true;
  if (!ib_tree_follow(index->tree, store, rotated)) return false;
  if (moves >= TELLING_MOVES) index->share_staying = (float)index->tree->stayed / (float)moves;
  return true;
}

/* Follows the changes while that saves time, or loses less than half a build. False if it did not.
 */
static bool keep_up(spatial_index *index, const record_store *store, bool rotated, uint32_t moves,
                    float gain, float build_cost) {
  index->credit = (float)lesser(index->credit, build_cost / 2) + gain;
  if (index->credit < 0 || !follow_moves(index, store, rotated, moves)) return false;
  index->savings += gain;
  return true;
}

/* Drops the tree, and returns whether to build the next at once. A crowd that all moves and is then
 * queried many times wants that; a still scene that has begun to move does not. What tells them
 * apart is that the crowd has had two trees in a row that paid for themselves. */
static bool give_up(spatial_index *index, float build_cost) {
  const bool paid = index->savings >= build_cost;
  const bool build_again = paid && index->last_tree_paid;
  index->last_tree_paid = paid;
  if (paid) index->patience = 1;
  else lose_patience(index);
  drop_tree(index);
  return build_again;
}

index_tree *ib_index_begin(spatial_index *index, record_store *store, bool rotated,
                           float share_saved) {
  const uint32_t count = store->count;
  if (count < FEWEST_RECORDS) {
    ib_index_reset(index);
    return NULL;
  }
  ib_heap_set_reclaimer(NULL);

  const bool changed = index->version != store->changes.version;
  uint32_t moves = changed ? ib_changes_count_moved(&store->changes, count) : 0;
  if (index->tree && index->tree->slot_of.count > count)
    moves += index->tree->slot_of.count - count;
  const float move_cost = MOVE_COST - index->share_staying * (MOVE_COST - STAY_COST);
  const float gain = (float)count * share_saved - (float)moves * move_cost;
  const float build_cost = (float)count * BUILD_COST;

  bool build = true; /* on first use, so that the pause falls at loading */
  if (index->tree) {
    build = !keep_up(index, store, rotated, moves, gain, build_cost) && give_up(index, build_cost);
  } else if (index->patience) {
    index->savings = (float)greater(index->savings + gain, 0);
    build = index->savings >= build_cost * (float)index->patience;
  } else {
    index->patience = 1;
  }
  if (build) build_tree(index, store, rotated);

  if (moves) ib_changes_forget_moved(&store->changes, count);
  index->version = store->changes.version;
  return index->tree;
}

void ib_index_end(void) { ib_heap_set_reclaimer(drop_all_trees); }
