@echo off
rem Installs Zhaniao into .venv and serves the site. Options go to `serve`: start.bat --host 0.0.0.0
setlocal
cd /d "%~dp0"

if exist .venv\Scripts\pip.exe goto install
set "PYTHON=python"
where py >nul 2>nul && set "PYTHON=py -3"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" || goto no_python
%PYTHON% -m venv .venv || goto failed

:install
fc /b requirements.txt .venv\installed.txt >nul 2>nul && goto serve
echo Installing into .venv
.venv\Scripts\python -m pip install --quiet --disable-pip-version-check --no-deps -r requirements.txt || goto failed
copy /y requirements.txt .venv\installed.txt >nul

:serve
.venv\Scripts\python manage.py serve %* || goto failed
exit /b 0

:no_python
echo Zhaniao needs Python 3.11 or later: https://www.python.org/downloads/
:failed
rem Keep the window open, so that the reason can be read.
pause
exit /b 1
