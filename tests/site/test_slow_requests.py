import asyncio

from pokersite.middleware.requests import finish_after_disconnect


def test_a_request_that_daphne_gives_up_on_still_runs_to_its_end():
    async def main():
        has_begun, may_end, has_ended = asyncio.Event(), asyncio.Event(), asyncio.Event()

        async def slow(scope, receive, send):
            has_begun.set()
            await may_end.wait()
            has_ended.set()

        request = asyncio.create_task(finish_after_disconnect(slow)({}, None, None))
        await has_begun.wait()
        request.cancel()
        await asyncio.wait([request])
        may_end.set()
        return await asyncio.wait_for(has_ended.wait(), 30)

    assert asyncio.run(main())
