from django.contrib.auth.views import LogoutView
from django.urls import path

from verification.accounts.views import desk, secrets, signing_in, users

app_name = "accounts"
urlpatterns = [
    path("login/", signing_in.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", signing_in.ChangePassword.as_view(), name="password"),
    path("password/<uidb64>/<token>/", signing_in.ChoosePassword.as_view(), name="choose_password"),
    path("first-run/<code>/", desk.first_run, name="first_run"),
    path("welcome/", desk.welcome, name="welcome"),
    path("desk/", desk.desk, name="desk"),
    path("profile/", users.profile, name="profile"),
    path("secret/", secrets.secret, name="secret"),
    path("users/", users.users, name="users"),
    path("users/<int:user_id>/", users.user, name="user"),
    path("users/<int:user_id>/password-link/", users.password_link, name="password_link"),
    path("users/<int:user_id>/tokens/", users.issue_token, name="issue_token"),
    path("users/<int:user_id>/tokens/<int:token_id>/", users.revoke_token, name="revoke_token"),
]
