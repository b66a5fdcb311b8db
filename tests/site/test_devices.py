from tests.support.devices import check_a_dropped_device_is_shut_out, check_one_racer_gets_the_code


def test_a_code_works_once_in_a_race(server):
    check_one_racer_gets_the_code(server)


def test_a_dropped_device_loses_its_open_socket_and_the_other_plays_on(server):
    check_a_dropped_device_is_shut_out(server, server)
