"""Which addresses may be pushed to. The check is pure, and nothing here connects to any."""

import pytest

from gin_rummy.play.push.addresses import PushPolicy

KNOWN = [
    "https://fcm.googleapis.com/fcm/send/dX-1:APA91b_c",
    "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB=",
    "https://web.push.apple.com/QGx-1",
    "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b%3d",
]
OTHERS = [
    "http://fcm.googleapis.com/fcm/send/1",
    "https://fcm.googleapis.com:8443/fcm/send/1",
    "https://fcm.googleapis.com.push.example/1",
    "https://fcm.googleapis.com@push.example/1",
    "https://push.example/fcm.googleapis.com/1",
    "https://push.example\\.push.apple.com/1",
    "https://push.example#.push.apple.com/1",
    "https://notpush.apple.com/1",
    "https://storage.googleapis.com/1",
    "https://fcm.googleapis.com/1\n",
    "https://fcm.googleapis.com/1\r\nHost: push.example",
    "https://localhost/1",
    "http://127.0.0.1:0/1",
    "https://192.0.2.1/1",
    "",
]


@pytest.mark.parametrize("endpoint", KNOWN)
def test_a_browsers_service_passes_unless_push_is_off_or_under_test(endpoint):
    policies = (PushPolicy(), PushPolicy(is_on=False), PushPolicy(test_port=8130))
    assert [policy.allows(endpoint) for policy in policies] == [True, False, False]


@pytest.mark.parametrize("endpoint", OTHERS)
def test_no_other_address_does(endpoint):
    assert not PushPolicy().allows(endpoint)


def test_the_stand_in_is_one_port():
    endpoints = [f"http://127.0.0.1:{port}/1" for port in (8130, 8131, 81300)]
    assert list(map(PushPolicy(test_port=8130).allows, endpoints)) == [True, False, False]
