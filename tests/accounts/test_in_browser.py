"""From guest to member, across three browsers on phones."""

import json
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.accounts.people import PASSWORD

PHONE = {"locale": "zh-CN", "viewport": {"width": 360, "height": 640}}


def test_a_guest_moves_signs_up_and_logs_in_elsewhere(serve, browser):
    server = serve()
    with ExitStack() as stack:
        wechat, phone, other = (
            stack.enter_context(browser.new_context(base_url=server.url, **PHONE)).new_page()
            for _ in range(3)
        )
        wechat.goto("/")
        wechat.get_by_role("button", name="快速开始").click()
        wechat.goto("/me/")
        wechat.get_by_label("昵称").fill("岳麓老陈")
        wechat.get_by_label("口味虾").check()
        wechat.get_by_role("button", name="保存").click()
        wechat.get_by_role("link", name="换个浏览器玩").click()
        wechat.get_by_role("button", name="获取转移码").click()

        phone.goto("/accounts/login/")
        phone.get_by_role("link", name="输入转移码").click()
        phone.get_by_label("转移码").fill(wechat.locator(".move-code").inner_text())
        phone.get_by_role("button", name="转到这里").click()
        phone.goto("/accounts/signup/")
        phone.get_by_label("用户名").fill("Chen")
        phone.get_by_label("密码", exact=True).fill(PASSWORD)
        phone.get_by_label("再输一次密码").fill(PASSWORD)
        phone.get_by_role("button", name="注册").click()
        expect(phone.get_by_text("注册成功")).to_be_visible()

        other.goto("/me/")
        other.get_by_label("用户名或邮箱").fill("CHEN")
        other.get_by_label("密码").fill(PASSWORD)
        other.get_by_role("button", name="登录").click()
        expect(other.get_by_label("昵称")).to_have_value("岳麓老陈")
        expect(other.get_by_label("口味虾")).to_be_checked()
        with other.expect_download() as download:
            other.get_by_role("link", name="下载我的数据").click()
        data = json.loads(download.value.path().read_bytes())
        assert (data["account"]["id"], len(data["browsers"])) == (1, 3)
        assert data["ledger"][0]["amount"] == 20_000

        other.get_by_role("button", name="退出其他设备").click()
        expect(other.get_by_text("其他设备都已退出")).to_be_visible()
        phone.goto("/me/")
        expect(phone.get_by_role("heading", level=1)).to_have_text("登录")
