/* Makes every call of the interface, rightly and wrongly. It is C99, and C++ too. */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bt.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == BT_OK)
#define FAILS(error, call) EXPECT((call) == BT_ERROR_##error)
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

static void expect(bool holds, const char *condition, int line) {
    if (!holds) {
        (void)fprintf(stderr, "line %d: %s (last error: %s)\n", line, condition, bt_last_error());
        exit(EXIT_FAILURE);
    }
}

static bt_world create(void) {
    bt_world world = 0;
    OK(bt_world_create(7, &world));
    return world;
}

static bt_agent spawn(bt_world world) {
    bt_agent agent = 0;
    OK(bt_agent_spawn(world, BT_MONSTER_CHEF, &agent));
    return agent;
}

static int32_t get(bt_world world, bt_agent agent, int32_t variable) {
    int32_t value = 0;
    OK(bt_agent_get_int(world, agent, variable, &value));
    return value;
}

/* Ticks, and gives the first event. */
static bt_event tick(bt_world world, size_t due) {
    bt_event events[8] = {{0, BT_NONE, BT_NONE, BT_NONE, 0}};
    size_t count = 0;
    OK(bt_world_tick(world));
    OK(bt_world_events(world, events, LENGTH(events), &count));
    EXPECT(count == due);
    return events[0];
}

static void other_builds_are_refused(void) {
    bt_world world = 0;
    FAILS(VERSION, bt_world_open(BT_ABI_VERSION + 1, BT_SHEETS_HASH, 0, &world));
    FAILS(OTHER_SHEETS, bt_world_open(BT_ABI_VERSION, BT_SHEETS_HASH ^ 1, 0, &world));
    EXPECT(world == 0 && strstr(bt_last_error(), "other sheets"));
}

static void names_survive(void) {
    int32_t number = 0;
    EXPECT(strcmp(bt_name(BT_LIST_MONSTERS, BT_MONSTER_오우거), "오우거") == 0);
    EXPECT(strcmp(bt_name(BT_LIST_MONSTERS, BT_MONSTER_ERROR_A), "*/ #error a /* ?\?/ \\") == 0);
    EXPECT(strcmp(bt_name(BT_LIST_ACTIONS, BT_ACTION_RETURN), "return") == 0);
    EXPECT(!bt_name(BT_LIST_VARIABLES, BT_NUM_VARIABLES) && !bt_name(BT_LIST_MARKS, BT_NONE) && !bt_name(4, 0));
    EXPECT(bt_find(BT_LIST_VARIABLES, "체력", &number) == BT_OK && number == BT_VAR_체력);
    EXPECT(bt_find(BT_LIST_MONSTERS, "1001", &number) == BT_OK && number == BT_MONSTER_1001);
    FAILS(ARGUMENT, bt_find(BT_LIST_VARIABLES, "prev(heat)", &number));
    FAILS(ARGUMENT, bt_find(BT_LIST_ACTIONS, "\xff", &number));
    FAILS(ARGUMENT, bt_find(-1, "Cook", &number));
    FAILS(POINTER, bt_find(BT_LIST_ACTIONS, NULL, &number));
}

static void bad_handles_and_pointers_are_refused(void) {
    bt_world gone = create(), world = 0;
    bt_agent agent = 0, agents[2];
    int32_t monster = BT_NONE;
    size_t count = 0;
    OK(bt_world_destroy(gone));
    world = create();
    FAILS(WORLD, bt_world_tick(gone));
    FAILS(WORLD, bt_world_destroy(gone));
    FAILS(WORLD, bt_world_tick(0));
    FAILS(POINTER, bt_world_create(0, NULL));
    FAILS(POINTER, bt_agent_spawn(world, BT_MONSTER_CHEF, NULL));
    FAILS(POINTER, bt_pool_agents(world, BT_MONSTER_CHEF, NULL, 1, &count));
    FAILS(POINTER, bt_pool_agents(world, BT_MONSTER_CHEF, agents, 2, NULL));
    FAILS(POINTER, bt_world_now(world, (uint64_t *)((char *)agents + 1)));
    FAILS(ARGUMENT, bt_pool_agents(world, BT_MONSTER_CHEF, agents, SIZE_MAX, &count));
    FAILS(ARGUMENT, bt_agent_spawn(world, BT_NUM_MONSTERS, &agent));
    EXPECT(bt_pool_agents(world, BT_MONSTER_CHEF, NULL, 0, &count) == BT_OK && count == 0);

    agent = spawn(world);
    EXPECT(bt_agent_monster(world, agent, &monster) == BT_OK && monster == BT_MONSTER_CHEF);
    OK(bt_agent_despawn(world, agent));
    spawn(world);
    FAILS(AGENT, bt_agent_despawn(world, agent));
    FAILS(AGENT, bt_agent_set_int(world, agent, BT_VAR_MEALS, 1));
    FAILS(AGENT, bt_agent_join_pack(world, 0, 1));
    FAILS(AGENT, bt_agent_monster(world, UINT64_MAX, &monster));
    EXPECT(tick(world, 2).kind == BT_EVENT_DESPAWN);
    OK(bt_world_destroy(world));
}

static void variables_keep_their_types(void) {
    bt_world world = create();
    bt_agent first = spawn(world), second = spawn(world), agents[2];
    int32_t moods[2] = {BT_ENUM_MOOD_화남, 3};
    float heats[2] = {1.5F, 2.5F}, heat = 0;
    bool flags[2] = {false, true}, flag = false;
    size_t count = 0;
    EXPECT(get(world, first, BT_VAR_MOOD) == 10);
    OK(bt_agent_set_int(world, first, BT_VAR_MOOD, BT_ENUM_MOOD_VERY_CALM));
    FAILS(ARGUMENT, bt_agent_set_int(world, first, BT_VAR_MOOD, 0));
    FAILS(ARGUMENT, bt_agent_set_int(world, first, BT_NUM_VARIABLES, 0));
    FAILS(ARGUMENT, bt_agent_set_int(world, first, -1, 0));
    FAILS(TYPE, bt_agent_set_int(world, first, BT_VAR_HEAT, 0));
    FAILS(TYPE, bt_agent_get_bool(world, first, BT_VAR_MOOD, &flag));
    FAILS(TYPE, bt_pool_write_float(world, BT_MONSTER_CLASS, BT_VAR_OPEN, NULL, 0));

    FAILS(ARGUMENT, bt_pool_write_int(world, BT_MONSTER_CHEF, BT_VAR_MOOD, moods, 2));
    FAILS(ARGUMENT, bt_pool_write_int(world, BT_MONSTER_CHEF, BT_VAR_MOOD, moods, 1));
    EXPECT(get(world, first, BT_VAR_MOOD) == INT32_MIN);
    moods[1] = BT_ENUM_MOOD_FURIOUS;
    OK(bt_pool_write_int(world, BT_MONSTER_CHEF, BT_VAR_MOOD, moods, 2));
    moods[0] = moods[1] = 0;
    FAILS(SHORT_BUFFER, bt_pool_read_int(world, BT_MONSTER_CHEF, BT_VAR_MOOD, moods, 1, &count));
    EXPECT(count == 2 && moods[0] == 0);
    OK(bt_pool_read_int(world, BT_MONSTER_CHEF, BT_VAR_MOOD, moods, 2, &count));
    EXPECT(moods[0] == INT32_MAX && moods[1] == BT_ENUM_MOOD_ANGRY);
    OK(bt_pool_write_float(world, BT_MONSTER_CHEF, BT_VAR_HEAT, heats, 2));
    EXPECT(bt_agent_get_float(world, second, BT_VAR_HEAT, &heat) == BT_OK && heat == 2.5F);
    OK(bt_pool_write_bool(world, BT_MONSTER_CHEF, BT_VAR_OPEN, flags, 2));
    EXPECT(bt_agent_get_bool(world, second, BT_VAR_OPEN, &flag) == BT_OK && flag);
    EXPECT(bt_pool_agents(world, BT_MONSTER_CHEF, agents, 2, &count) == BT_OK && agents[1] == second);

    OK(bt_agent_join_pack(world, first, 9));
    OK(bt_agent_join_pack(world, second, 9));
    OK(bt_agent_set_bool(world, first, BT_VAR_ALARM, true));
    OK(bt_agent_leave_pack(world, second));
    OK(bt_agent_set_bool(world, first, BT_VAR_ALARM, false));
    OK(bt_pool_read_bool(world, BT_MONSTER_CHEF, BT_VAR_ALARM, flags, 2, &count));
    EXPECT(!flags[0] && flags[1]);
    OK(bt_world_destroy(world));
}

static void a_snapshot_goes_on_in_mid_action(void) {
    bt_world world = create(), copy = create();
    bt_agent chef = spawn(world);
    bt_event event;
    uint8_t bytes[1024];
    size_t count = 0;
    uint64_t now = 0;
    OK(bt_agent_set_bool(world, chef, BT_VAR_OPEN, true));
    EXPECT(tick(world, 1).action == BT_ACTION_COOK);
    FAILS(SHORT_BUFFER, bt_world_events(world, NULL, 0, &count));
    tick(world, 0);
    FAILS(SHORT_BUFFER, bt_world_snapshot(world, bytes, 1, &count));
    OK(bt_world_snapshot(world, bytes, LENGTH(bytes), &count));
    FAILS(CORRUPT, bt_world_restore(world, bytes, count - 1, BT_ON_CHANGE_RESTART));
    FAILS(ARGUMENT, bt_world_restore(copy, bytes, count, 2));
    FAILS(POINTER, bt_world_restore(copy, NULL, count, BT_ON_CHANGE_REFUSE));
    OK(bt_world_restore(copy, bytes, count, BT_ON_CHANGE_REFUSE));

    EXPECT(bt_world_now(copy, &now) == BT_OK && now == 2);
    event = tick(copy, 1);
    EXPECT(event.agent == chef && event.kind == BT_EVENT_MARK && event.mark == BT_MARK_SECRET_STIR && event.frame == 2);
    EXPECT(get(copy, chef, BT_VAR_MEALS) == 3 && get(world, chef, BT_VAR_MEALS) == 2);
    OK(bt_agent_set_bool(copy, chef, BT_VAR_SPILLED, true));
    OK(bt_agent_set_bool(copy, chef, BT_VAR_OPEN, false));
    EXPECT(tick(copy, 2).kind == BT_EVENT_FAIL);
    OK(bt_world_destroy(world));
    OK(bt_world_destroy(copy));
}

static void a_panic_ends_only_its_world(void) {
    bt_world world = create(), other = create();
    bt_agent chef = spawn(world);
    OK(bt_agent_set_bool(world, chef, BT_VAR_OPEN, true));
    OK(bt_agent_set_float(world, chef, BT_VAR_HEAT, 5000));
    FAILS(PANICKED, bt_world_tick(world));
    EXPECT(strstr(bt_last_error(), "the kitchen is on fire") != NULL);
    FAILS(PANICKED, bt_agent_set_float(world, chef, BT_VAR_HEAT, 20));
    FAILS(PANICKED, bt_world_tick(world));
    OK(bt_world_destroy(world));
    tick(other, 0);
    OK(bt_world_destroy(other));
}

static void *cook(void *shared) {
    for (int round = 0; round < 100; round++) {
        bt_world own = create();
        bt_agent chef = spawn(own);
        OK(bt_world_use_threads(own, true));
        OK(bt_agent_set_bool(own, chef, BT_VAR_OPEN, true));
        tick(own, 1);
        EXPECT(get(own, chef, BT_VAR_MEALS) == 1 && *bt_last_error() == '\0');
        OK(bt_world_destroy(own));
        OK(bt_world_tick(*(const bt_world *)shared));
    }
    return NULL;
}

static void threads_have_their_own_worlds_or_take_turns(void) {
    bt_world shared = create();
    pthread_t threads[4];
    uint64_t now = 0;
    for (size_t index = 0; index < LENGTH(threads); index++) {
        EXPECT(pthread_create(&threads[index], NULL, cook, &shared) == 0);
    }
    for (size_t index = 0; index < LENGTH(threads); index++) {
        EXPECT(pthread_join(threads[index], NULL) == 0);
    }
    EXPECT(bt_world_now(shared, &now) == BT_OK && now == 400);
    OK(bt_world_destroy(shared));
}

int main(void) {
    other_builds_are_refused();
    names_survive();
    bad_handles_and_pointers_are_refused();
    variables_keep_their_types();
    a_snapshot_goes_on_in_mid_action();
    a_panic_ends_only_its_world();
    threads_have_their_own_worlds_or_take_turns();
    puts("ok");
    return EXIT_SUCCESS;
}
