from django.urls import path

from heartbreaker.accounts.views import account, attempts, backups, entry, tokens
from heartbreaker.web.decorators import action, page, public

urlpatterns = [
    path("account/", page(account.account), name="account"),
    path("account/arrived/", page(attempts.arrived), name="arrived"),
    path("account/name/", action(account.rename_account), name="rename_account"),
    path("account/discord/", action(account.set_discord_id), name="set_discord_id"),
    path("account/credentials/", action(account.keep_account, keep="nothing"), name="keep_account"),
    path(
        "account/password/", action(account.change_password, keep="nothing"), name="change_password"
    ),
    path("account/leaving/", page(account.account_deletion), name="account_deletion"),
    path("account/delete/", action(account.delete_account, keep="nothing"), name="delete_account"),
    path("server/", page(account.server), name="server"),
    path("server/choices/", action(account.configure_server), name="configure_server"),
    path("server/backups/", page(backups.backups), name="backups"),
    path("server/backups/new/", action(backups.back_up_now, keep="apart"), name="back_up_now"),
    path(
        "server/backups/<str:name>/download/", page(backups.download_backup), name="download_backup"
    ),
    path("sign-in/", public(entry.sign_in), name="sign_in"),
    path("sign-out/", public(entry.sign_out), name="sign_out"),
    path("register/", public(entry.register), name="register"),
    path("owner/<code>/", public(entry.become_owner), name="become_owner"),
    path("reset/<int:account>/<code>/", public(entry.reset_password), name="reset_password"),
    path("account/tokens/", page(tokens.tokens_page), name="tokens"),
    path("account/tokens/new/", action(tokens.make_token, keep="apart"), name="make_token"),
    path("account/tokens/<int:pk>/revoke/", action(tokens.revoke_token), name="revoke_token"),
]
