/* Takes a patch that fits, one that needs a build, and where to save a recording. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bt.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == BT_OK)
#define FAILS(error, call) EXPECT((call) == BT_ERROR_##error)

enum { ROOM = 1 << 16 };

static const uint64_t PLAYER = UINT64_C(0x100000007);

static uint8_t bytes[ROOM];
static char text[ROOM];

static void expect(bool holds, const char *condition, int line) {
    if (!holds) {
        (void)fprintf(stderr, "line %d: %s (last error: %s)\n", line, condition, bt_last_error());
        exit(EXIT_FAILURE);
    }
}

static size_t read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    size_t count = fread(bytes, 1, ROOM, file);
    EXPECT(fclose(file) == 0);
    return count;
}

static void append_recording(bt_world world, FILE *file) {
    size_t count = 0;
    FAILS(SHORT_BUFFER, bt_world_save_recording(world, NULL, 0, &count));
    OK(bt_world_tick(world));
    OK(bt_world_save_recording(world, bytes, ROOM, &count));
    EXPECT(fwrite(bytes, 1, count, file) == count);
}

static void ids_flags_and_sync(bt_world world, bt_agent ogre) {
    bt_event events[4];
    uint64_t target = 0;
    bool armored = false;
    size_t count = 0;
    OK(bt_agent_set_float(world, ogre, BT_VAR_DISTANCE, 1));
    OK(bt_pool_write_id(world, BT_MONSTER_OGRE, BT_VAR_TARGET, &PLAYER, 1));
    EXPECT(bt_agent_get_id(world, ogre, BT_VAR_TARGET, &target) == BT_OK && target == PLAYER);
    FAILS(TYPE, bt_agent_set_int(world, ogre, BT_VAR_TARGET, 1));
    FAILS(TYPE, bt_agent_set_bool(world, ogre, BT_VAR_ARMORED, true));
    OK(bt_world_tick(world));
    EXPECT(bt_world_events(world, events, 4, &count) == BT_OK && count == 3);
    EXPECT(events[0].kind == BT_EVENT_SYNC && events[0].mark == 1 && events[0].frame == 7);
    EXPECT(bt_agent_get_bool(world, ogre, BT_VAR_ARMORED, &armored) == BT_OK && armored);
}

static void reload(bt_world world, const char *fits, const char *misfit) {
    size_t count = 0;
    bool same = true;
    FAILS(OTHER_SHEETS, bt_world_reload(world, bytes, read_file(misfit)));
    EXPECT(strstr(bt_last_error(), "Actions.csv!A10: the action `Sit` is new") != NULL);
    FAILS(CORRUPT, bt_world_reload(world, bytes, read_file(fits) - 1));
    OK(bt_world_reload(world, bytes, read_file(fits)));
    OK(bt_world_reload_report(world, text, ROOM, &count));
    EXPECT(count == strlen(text) + 1 && strstr(text, "interpreted: Ogre, Wolf"));
    OK(bt_wire_hello(bytes, ROOM, &count));
    EXPECT(bt_world_check_hello(world, bytes, count, &same) == BT_OK && !same);
    OK(bt_world_hello(world, bytes, ROOM, &count));
    EXPECT(bt_world_check_hello(world, bytes, count, &same) == BT_OK && same);
}

static void a_restored_world_keeps_its_patch(bt_world world) {
    bt_agent ogre = 0;
    int32_t health = 0;
    size_t count = 0;
    OK(bt_world_snapshot(world, bytes, ROOM, &count));
    OK(bt_world_restore(world, bytes, count, BT_ON_CHANGE_REFUSE));
    OK(bt_agent_spawn(world, BT_MONSTER_OGRE, &ogre));
    EXPECT(bt_agent_get_int(world, ogre, BT_VAR_HP, &health) == BT_OK && health == 400);
}

int main(int count, char **paths) {
    bt_world world = 0;
    bt_agent ogre = 0;
    size_t length = 0;
    EXPECT(count == 4);
    FILE *file = fopen(paths[3], "wb");
    EXPECT(file != NULL);
    OK(bt_world_create(1, &world));
    OK(bt_world_start_recording(world, 0));
    OK(bt_pool_record(world, BT_MONSTER_OGRE));
    OK(bt_agent_spawn(world, BT_MONSTER_OGRE, &ogre));
    FAILS(AGENT, bt_agent_record(world, ogre + 1));
    ids_flags_and_sync(world, ogre);
    append_recording(world, file);

    OK(bt_agent_why(world, ogre, text, ROOM, &length));
    EXPECT(strstr(text, "Slam: plays frame 2") != NULL);
    reload(world, paths[1], paths[2]);
    for (int tick = 0; tick < 12; tick++) {
        OK(bt_world_tick(world));
    }
    append_recording(world, file);
    OK(bt_world_stop_recording(world));
    a_restored_world_keeps_its_patch(world);
    EXPECT(fclose(file) == 0 && bt_world_destroy(world) == BT_OK);
    puts("ok");
    return EXIT_SUCCESS;
}
