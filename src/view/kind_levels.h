/* Levels of detail with thresholds for each kind, and fades between them.
 *
 * The index knows nothing of kinds, so a cull through it only sorts instances into three zones by
 * distance. In the middle zone, which holds most of a large scene, every instance is surely at the
 * last level of its kind. Only the records of the other two are read. */
#ifndef IB_KIND_LEVELS_H
#define IB_KIND_LEVELS_H

#include "cull.h"

/* What thresholds are compared with: an instance's distance; its size on screen; or the error, in
 * its mesh's units, that covers as many pixels as are allowed. */
typedef enum level_measure { BY_DISTANCE, BY_SIZE, BY_ERROR } level_measure;

/* A row of the table is doubles: a level_measure; the width of a fade, as a share of a threshold;
 * how many thresholds the kind has; and room for as many as the list has. */
enum { ROW_MEASURE, ROW_FADE, ROW_COUNT, ROW_STARTS };

enum { NEAR_ZONE, MIDDLE_ZONE, EDGE_ZONE, ZONE_COUNT };

/* A fading instance is drawn on the pixels whose noise, a whole number below FADE_STEPS, is at
 * least the low half of its fade word and below the high half. Its levels' words never overlap. */
enum { FADE_STEPS = 256 };

typedef struct level_chooser {
  const ib_buffer *buffer;
  const cull_rules *rules;
  const camera *view;
  const double *table;
  uint32_t row_count; /* the last row serves all later kinds */
} level_chooser;

INLINE uint32_t level_row_length(uint32_t level_count) { return ROW_STARTS + level_count - 1; }

/* Rules whose levels are the zones. They point at `starts`. Without a tree, all is near. */
cull_rules ib_zone_rules(const level_chooser *self, const index_tree *tree,
                         double starts[ZONE_COUNT]);

/* Fills `kept` from the zones: a vector for each level, and then one for each level's fading
 * instances. False when out of memory. */
bool ib_choose_levels(const level_chooser *self, const vector zones[ZONE_COUNT], vector *kept);

/* Writes the fade word of each of one level's fading instances. */
void ib_write_fades(uint32_t *words, const level_chooser *self, const vector *fading,
                    uint32_t level);

#endif
