from playwright.sync_api import expect

from tests.accounts.people import PASSWORD
from tests.browser.inspector import Inspector
from tests.games.deals import CLAIMS


def log_in_as_moderator(site, staff):
    names = dict.fromkeys(("username", "nickname"), "volunteer")
    staff.post(f"{site.url}/accounts/signup/", **names, password1=PASSWORD, password2=PASSWORD)
    site.query("UPDATE accounts_user SET is_staff = 1 WHERE username = 'volunteer'")
    site.query(
        "INSERT INTO accounts_user_groups (user_id, group_id) SELECT u.id, g.id "
        "FROM accounts_user u, auth_group g WHERE username = 'volunteer' AND name = 'moderators'"
    )
    staff.page.goto(f"{site.url}/admin/")
    return staff.page


def decide(page, deed, reason):
    page.get_by_role("link", name=deed, exact=True).click()
    page.get_by_label("原因").fill(reason)
    page.get_by_role("button", name=deed).click()
    expect(page.locator(".messagelist")).to_contain_text(deed)


def test_a_report_from_the_table_ends_in_a_ban_that_closes_the_socket(shared_site, regulars):
    shared_site.stack(hands=CLAIMS["hands"][:2], wall=CLAIMS["wall"])
    offender, reporter = regulars.phone(), regulars.phone()
    frames = []

    def keep(frame):
        frames.append(frame)

    offender.page.on("websocket", lambda socket: socket.on("framereceived", keep))
    offender.start_match(offender.open_room(shared_site), reporter)
    offender.press("聊天")
    offender.page.get_by_label("说点什么").fill("你是猪吗")
    offender.press("发送")
    expect(reporter.page.locator(".bubbles")).to_contain_text("你是猪吗")
    reporter.page.locator(".top .plate").click()
    reporter.page.get_by_text("举报此人").click()
    reporter.page.get_by_label("辱骂").check()
    reporter.page.get_by_label("补充说明").fill("他骂人")
    reporter.press("提交举报")
    expect(reporter.page.locator(".notices")).to_contain_text("举报已提交")
    assert shared_site.query("SELECT reason, note FROM moderation_report") == [("abuse", "他骂人")]

    staff = log_in_as_moderator(shared_site, regulars.phone())
    staff.get_by_role("link", name="待处理举报").click()
    staff.get_by_role("link", name="举报 #").first.click()
    expect(staff.locator("main")).to_contain_text("你是猪吗")
    decide(staff, "封号", "辱骂牌友")
    decide(staff, "标为已处理", "已封号")

    expect(offender.page.get_by_role("heading")).to_have_text("你的账号已被封禁。")
    expect(offender.page.locator("main")).to_contain_text("原因：辱骂牌友")
    assert frames[-1] == '{"type":"goodbye","reason":"shut_out"}'
    expect(reporter.page.locator(".bulletins")).to_contain_text("你的举报已处理")
    report = staff.url

    players = f"{shared_site.url}/admin/accounts/user/"
    staff.goto(f"{players}?kind=staff")
    staff.get_by_role("searchbox").fill("volunteer")
    staff.get_by_role("button", name="搜索").click()
    expect(staff).to_have_url(f"{players}?q=volunteer&kind=staff")
    expect(staff.locator("#result_list tbody tr")).to_have_count(1)
    with Inspector() as inspector:
        inspector.visit(offender.page)
        inspector.visit(staff)
        inspector.visit(staff, report)
    regulars.excuse("403")  # Chromium logs the status of the page that says why
